// Typesets the outline of a document. Its strings are placed as text, and never evaluated.
#let doc = json(bytes(sys.inputs.document))
#let (ink, grey, rule, blue, wash) = ("#1c2430", "#5b6470", "#c9ced6", "#005a8f", "#eef3f7").map(rgb)
#let tones = (good: rgb("#c5e0f2"), bad: rgb("#fdf0e2"))
#let sans = text.with(font: "DejaVu Sans")
#let small(body) = sans(size: 0.66em, fill: grey, body)

#set document(title: doc.title, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt, fill: ink, lang: "en", ligatures: false)
#set par(leading: 0.55em, spacing: 0.8em)
#set page(paper: (a4: "a4", letter: "us-letter").at(sys.inputs.paper), margin: (x: 16mm, top: 15mm, bottom: 18mm))
// A long name without spaces may break, rather than run off the page.
#show regex("\S{25,}"): it => it.text.clusters().chunks(6).map(array.join).map(box).join()
#show heading.where(level: 1): it => text(size: 2.2em, weight: "bold", fill: blue, it.body)
#show heading.where(level: 2): it => block(
  sticky: true, above: 1.2em, below: 0.65em, width: 100%, stroke: (bottom: 0.7pt + blue), inset: (bottom: 0.3em),
  text(size: 1.1em, fill: blue, it.body),
)

#let caption(title) = block(sticky: true, below: 0.55em, sans(size: 0.78em, weight: "bold", title))
#let note(words) = if words != "" { block(above: 0.45em, small(words)) }
#let picture(chart) = image(bytes(chart.picture), format: "svg", width: 100%, alt: chart.title)

#let charts(row) = block(breakable: false, above: 1.2em, below: 1.2em, grid(
  columns: (1fr,) * row.len(), column-gutter: 5mm, row-gutter: 0.35em,
  ..row.map(chart => caption(chart.title)), ..row.map(picture), ..row.map(chart => small(chart.note)),
))

#let cell(entry, stacked) = table.cell(fill: tones.at(entry.tone, default: none), {
  if entry.label { entry.text } else { sans(size: 0.76em, entry.text) }
  if entry.aside != "" { if stacked { linebreak() } else { sym.space.nobreak }; box(small(entry.aside)) }
  if entry.under != "" { linebreak(); small(entry.under) }
})

#let grid-of(it) = block(above: 1.2em, below: 1.2em, breakable: it.rows.len() > 10, {
  if it.title != "" { caption(it.title) }
  let crowded = it.header.len() > 8
  set text(size: if crowded { 0.8em } else { 0.95em })
  set par(leading: 0.4em)
  set table.cell(breakable: false)
  table(
    columns: range(it.header.len()).map(place => if place in it.elastic { 1fr } else { auto }),
    align: it.header.map(head => horizon + if head.label { left } else { right }),
    inset: (x: if crowded { 0.3em } else { 0.55em }, y: 0.38em),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + grey } else { 0.3pt + rule }),
    table.header(..it.header.map(head => small(head.text))),
    ..it.rows.flatten().map(entry => cell(entry, it.stacked)),
  )
  note(it.note)
})

#let part(it) = {
  if it.kind == "text" { par(it.lines.join(linebreak())) }
  else if it.kind == "table" { grid-of(it) }
  else { charts(it.charts) }
}

#let masthead(chapter) = block(below: 1em, grid(
  columns: (auto, 1fr), column-gutter: 1.4em, align: (left + bottom, right + bottom),
  heading(level: 1, chapter.title), [#text(size: 9.5pt, emph(chapter.about)) \ #small(chapter.setting)],
))

#let card(odds) = {
  set par(leading: 0.4em, spacing: 0.5em)
  par[#text(size: 1.45em, weight: "bold", fill: blue, odds.odds) #text(size: 0.9em, odds.of)]
  par(text(size: 0.9em, odds.what))
  par(small(odds.chance))
}

#let sheet-parts(chapter) = {
  let (sheet, title) = (chapter.sheet, heading.with(level: 2, outlined: false))
  let findings = list(spacing: 0.7em, marker: text(fill: blue)[•], ..sheet.findings)
  (
    masthead(chapter),
    title[What the games show] + if sheet.emblem == none { findings } else {
      grid(columns: (1.35fr, 1fr), column-gutter: 5mm, findings, caption(sheet.emblem.title) + picture(sheet.emblem))
    },
    if sheet.odds.len() > 0 {
      title[The odds]
      let columns = if sheet.odds.len() in (3, 5, 6) { 3 } else { 4 }
      grid(columns: (1fr,) * columns, gutter: 0.4em, inset: 0.55em, ..sheet.odds.map(odds => grid.cell(fill: wash, card(odds))))
    },
    title[Tips, in order of worth] + part(sheet.tips),
    small(sheet.footnote),
  )
}

// The largest type in which the cheat sheet fits its page.
#let sheet(chapter) = block(height: 100%, layout(room => {
  let parts(size) = sheet-parts(chapter).map(body => block(width: room.width, text(size: size, body)))
  let fits(size) = parts(size).map(body => measure(body).height + 1.1 * size).sum() <= room.height
  let sizes = (13, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8, 7, 6, 5, 4, 3).map(size => size * 1pt)
  stack(spacing: 1fr, ..parts((sizes.find(fits), sizes.last()).find(size => size != none)))
}))

#let method(it) = block(breakable: false, above: 1.4em, width: 100%, fill: wash, inset: 0.9em, {
  heading(level: 2)[Method]
  set text(size: 0.88em)
  let command = if it.command != "" { (strong[To reproduce], text(font: "DejaVu Sans Mono", size: 0.8em, it.command)) }
  grid(columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.65em, ..it.facts.map(((term, words)) => (strong(term), words)).flatten(), ..command)
})

#if doc.chapters.len() > 1 {
  text(size: 2.8em, weight: "bold", fill: blue, doc.title)
  block(above: 1.5em, text(size: 1.4em, weight: "bold")[Contents])
  show outline.entry.where(level: 1): it => block(above: 1fr, below: 0.6em, text(size: 1.25em, weight: "bold", fill: blue, it))
  outline(title: none, depth: 2)
}

#for chapter in doc.chapters {
  set page(footer: context small[#chapter.title #h(1fr) #counter(page).display()])
  if chapter.sheet == none { masthead(chapter) } else { sheet(chapter) }
  for (number, section) in chapter.sections.enumerate(start: 1) {
    heading(level: 2, section.title)
    for (place, it) in section.blocks.enumerate() {
      let leads = place == 0 and it.kind == "text" and section.blocks.len() > 1
      // The method box never stands alone on a page.
      let closes = number == chapter.sections.len() and section.blocks.slice(place + 1).all(it => it.kind == "text")
      if leads or closes { block(sticky: true, spacing: if it.kind == "text" { 0.8em } else { 1.2em }, part(it)) } else { part(it) }
    }
  }
  if chapter.method != none { method(chapter.method) }
}
