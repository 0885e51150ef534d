"""Remakes the README's picture, the cheat sheet of a real Cuajo report: python examples/report_picture.py"""

import tempfile
from pathlib import Path

import pypdfium2

import montecarlo as mc

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "report.png"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sheet = mc.report("cuajo", Path(folder, "cuajo.pdf"), sheet=True, seed=1).read_bytes()
    pypdfium2.PdfDocument(sheet)[0].render(scale=1.5).to_pil().quantize(64).save(PICTURE, optimize=True)
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
