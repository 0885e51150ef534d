// The drills of the table, or one's own past mistakes.
import { button, h } from "./dom.js";
import { tableChooser } from "./forms.js";
import { Quiz } from "./quiz.js";
import { save } from "./server.js";
import { t } from "./words.js";

export function showDrills(place) {
  const isOwn = place.query.has("own");
  const [status, saving, element] = [place.status(), place.status(), h("div")];
  const quiz = new Quiz(element, isOwn ? `own ${place.menu.game}` : place.menu.game);
  const download = async () => save(`${place.menu.game}-drills.html`, await saving.ask("as_file"), "text/html");
  const forPhone = button(t("Download them for a phone"), download, { kind: "quiet", hidden: true });
  const onResult = (questions, isWhole) => quiz.offer(questions, Boolean(isWhole));
  status.ask(isOwn ? "of_mistakes" : "of_table", {}, { doing: t("Finding positions…"), onResult }).then((questions) => {
    forPhone.hidden = isOwn || !questions.length;
    if (questions.length) return;
    status.say(isOwn ? t("Mistakes that the coach or a review finds will come back here.") : t("No position was found with one clearly best move."));
  });
  const kind = (label, own) => h("a", { href: place.link("drills", own ? { own: 1 } : {}), "aria-current": own === isOwn && "true" }, label);
  return [
    h(".switch", {}, kind(t("The sheet’s steps"), false), kind(t("Your mistakes"), true)),
    element,
    status.element,
    !isOwn && tableChooser(place),
    forPhone,
    saving.element,
  ];
}
