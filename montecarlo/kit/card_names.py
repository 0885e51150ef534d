"""The names of ranks and suits, by language. A pack's table of names is put together from these."""

from collections.abc import Mapping

Names = Mapping[str, str]  # by a rank's sign or a suit's letter, its names with spaces between

ENGLISH: Names = {
    "A": "ace one 1", "2": "two deuce", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "10": "ten t", "J": "jack knave", "Q": "queen", "K": "king",
}  # fmt: skip
SPANISH: Names = {
    "A": "as uno", "2": "dos", "3": "tres", "4": "cuatro", "5": "cinco", "6": "seis", "7": "siete",
    "8": "ocho", "9": "nueve", "10": "diez", "J": "sota jota", "Q": "caballo reina dama", "K": "rey",
}  # fmt: skip
INDONESIAN: Names = {
    "A": "as", "2": "dua", "3": "tiga", "4": "empat", "5": "lima", "6": "enam", "7": "tujuh",
    "8": "delapan", "9": "sembilan", "10": "sepuluh", "J": "pangeran jek", "Q": "ratu", "K": "raja",
}  # fmt: skip
FINNISH: Names = {
    "A": "ässä", "2": "kakkonen kaksi", "3": "kolmonen kolme", "4": "nelonen neljä", "5": "viitonen vitonen viisi",
    "6": "kuutonen kutonen kuusi", "7": "seiska seitsemän", "8": "kasi kahdeksan", "9": "ysi yhdeksän",
    "10": "kymppi kymmenen", "J": "jätkä sotilas sotamies", "Q": "rouva akka kuningatar", "K": "kuningas kunkku kurko",
}  # fmt: skip

FILIPINO: Names = {"A": "alas", "4": "kuwatro kwatro", "5": "singko", "H": "kabayo", "K": "hari"}
NUMBERED: Names = {"J": "11", "Q": "12", "K": "13", "A": "14"}  # as Finnish packs are printed

ENGLISH_SUITS: Names = {
    "C": "c clubs club ♣ ♧",
    "D": "d diamonds diamond ♦ ♢",
    "H": "h hearts heart ♥ ♡",
    "S": "s spades spade ♠ ♤",
}
SPANISH_SUITS: Names = {
    "C": "tréboles trébol bastos basto batons baton",
    "D": "diamantes diamante oros oro coins coin",
    "H": "corazones corazón copas copa cups cup",
    "S": "picas pica espadas espada swords sword",
}
INDONESIAN_SUITS: Names = {
    "C": "keriting kriting semanggi",
    "D": "wajik ketupat berlian",
    "H": "hati",
    "S": "sekop skop waru",
}
FINNISH_SUITS: Names = {"C": "risti", "D": "ruutu", "H": "hertta", "S": "pata"}
