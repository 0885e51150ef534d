// Typesets the outline of a document. Its strings are placed as text, and never evaluated.
#let doc = json(bytes(sys.inputs.document))
#let (ink, grey, rule, blue, wash) = ("#1c2430", "#5b6470", "#c9ced6", "#005a8f", "#eef3f7").map(rgb)
#let tones = (good: rgb("#c5e0f2"), bad: rgb("#fbe3c8"), shade1: rgb("#e9f2f9"), shade2: rgb("#d2e5f3"), shade3: rgb("#b7d6ec"), shade4: rgb("#98c4e4"))
#let sans = text.with(font: "DejaVu Sans")
#let small(body) = sans(size: 0.66em, fill: grey, body)

#set document(title: doc.title, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt, fill: ink, lang: "en", ligatures: false)
#set par(leading: 0.55em, spacing: 0.8em)
#set page(paper: (a4: "a4", letter: "us-letter").at(sys.inputs.paper), margin: (x: 16mm, top: 15mm, bottom: 18mm))
// A long name without spaces may break, rather than run off the page.
#show regex("[!-~]{21,}"): it => it.text.matches(regex("[^,/:\\\\]{1,19}[,/:\\\\]?|.")).map(piece => box(piece.text)).join()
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
    columns: range(it.header.len()).map(place => if it.shares.at(place) > 0 { it.shares.at(place) * 1fr } else { auto }),
    align: it.header.map(head => horizon + if head.label { left } else { right }),
    inset: (x: if crowded { 0.3em } else { 0.55em }, y: 0.38em),
    stroke: (_, y) => (bottom: if y == 0 { 0.6pt + grey } else { 0.3pt + rule }),
    table.header(..it.header.map(head => small(head.text))),
    ..it.rows.flatten().map(entry => cell(entry, it.stacked)),
  )
  note(it.note)
})

#let look-up(it, size: 0.95em) = block(above: 1.1em, below: 1.1em, breakable: false, {
  if it.title != "" { caption(it.title) }
  set text(size: size)
  set par(leading: 0.35em)
  let count = it.header.len() - 1
  table(
    columns: (auto,) + (1fr,) * count,
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x: 0.35em, y: 0.38em),
    stroke: (_, y) => (bottom: if y == 0 { none } else if y == 1 { 0.6pt + grey } else { 0.8pt + white }),
    table.cell(rowspan: 2, align: bottom, stroke: (bottom: 0.6pt + grey), small(it.header.first().text)),
    table.cell(colspan: count, inset: (top: 0em, bottom: 0.1em), small(it.across)),
    ..it.header.slice(1).map(head => head.text),
    ..it.rows.flatten().map(entry => cell(entry, true)),
  )
  note(it.note)
})

#let cards(it) = {
  set par(leading: 0.4em)
  let row(each) = (small(each.label), image(bytes(each.picture), format: "svg", width: each.share * 100%, alt: each.cards))
  block(breakable: false, above: 0.5em, {
    grid(columns: (4.2em, 1fr), column-gutter: 0.4em, row-gutter: 0.1em, align: horizon, ..it.rows.map(row).flatten())
    block(above: 0.45em, text(size: 0.88em, emph(it.setting)))
  })
}

#let part(it) = {
  if it.kind == "text" { par(it.lines.join(linebreak())) }
  else if it.kind == "table" and it.across != "" { look-up(it) }
  else if it.kind == "table" { grid-of(it) }
  else if it.kind == "cards" { block(below: 1.4em, cards(it)) }
  else { charts(it.charts) }
}

#let masthead(chapter) = block(below: 1em, {
  let about = [#text(size: 9.5pt, emph(chapter.about)) \ #small(chapter.setting)]
  if chapter.heading != "" {
    text(size: if chapter.heading.clusters().len() > 24 { 0.7em } else { 1em }, heading(level: 1, chapter.heading))
    par[#strong(chapter.title). #about]
  } else {
    grid(columns: (auto, 1fr), column-gutter: 1.4em, align: (left + bottom, right + bottom), heading(level: 1, chapter.title), about)
  }
})

#let card(odds) = {
  set par(leading: 0.4em, spacing: 0.5em)
  par(text(size: 1.4em, weight: "bold", fill: blue, odds.odds))
  par(text(size: 0.88em, odds.what))
}

#let title = heading.with(level: 2, outlined: false)

#let step(it) = {
  let heading = grid.cell(colspan: 3, inset: (top: 0.25em), sans(size: 0.74em, weight: "bold", fill: blue, upper(it.heading)))
  let words = [#text(weight: if it.first { "bold" } else { "regular" }, it.order) #text(size: 0.86em, fill: grey, emph(it.why))]
  if it.heading != "" { (heading,) }
  (if it.first { sans(size: 0.9em, fill: rgb("#b26a00"))[★] }, text(weight: "bold", fill: blue, str(it.number)), words)
}

#let wins(it) = block(width: 100%, fill: wash, inset: 0.6em, {
  let number(entry) = if entry.label { entry.text } else { text(size: 1.2em, weight: "bold", fill: blue, entry.text) }
  grid(
    columns: (1fr,) * it.header.len(), row-gutter: 0.45em, align: (x, _) => bottom + if x == 0 { left } else { center },
    ..it.header.map(head => sans(size: 0.72em, weight: "bold", head.text)), ..it.rows.flatten().map(number),
  )
  note(it.note)
})

#let front-parts(chapter) = {
  let sheet = chapter.sheet
  (
    masthead(chapter),
    title(sheet.titles.steps) + {
      block(below: 0.7em, small(sheet.how_to_follow))
      set par(leading: 0.42em)
      text(size: 1.05em, grid(columns: (1.1em, auto, 1fr), column-gutter: (0em, 0.5em), row-gutter: 0.58em, ..sheet.steps.map(step).flatten()))
      if sheet.terms != "" { block(above: 0.8em, small(sheet.terms)) }
    },
    wins(sheet.wins),
    if sheet.chart != none { look-up(sheet.chart, size: 1.05em) },
    if sheet.odds.len() > 0 {
      title(sheet.titles.odds)
      grid(columns: (1fr,) * sheet.odds.len(), gutter: 0.4em, inset: 0.5em, ..sheet.odds.map(odds => grid.cell(fill: wash, card(odds))))
    },
    if sheet.myths.len() > 0 {
      title(sheet.titles.myths)
      list(spacing: 0.6em, marker: text(fill: rgb("#b3261e"), sans[✗]), ..sheet.myths.map(((belief, truth)) => [#emph(belief) #truth]))
    },
    small(sheet.footnote),
  )
}

#let example(it) = {
  set par(leading: 0.4em, spacing: 0.55em)
  let line(choice) = {
    let styled(body) = if choice.kept { text(weight: "bold", fill: blue, body) } else { body }
    (styled(if choice.kept { sans[✓] }), styled(choice.move), styled(choice.value))
  }
  par(strong(it.title))
  cards(it.cards)
  text(size: 0.92em, grid(
    columns: (1em, auto, 1fr), row-gutter: 0.4em, column-gutter: (0.1em, 0.9em), align: bottom,
    grid.cell(colspan: 2, small(it.lead)), small(it.counted), ..it.choices.map(line).flatten(),
  ))
}

#let back-parts(chapter) = {
  let back = chapter.back
  (
    title(back.titles.rules) + text(size: 0.95em, grid(
      columns: (auto, 1fr), column-gutter: 1em, row-gutter: 0.6em, ..back.rules.map(((name, words)) => (strong(name), words)).flatten(),
    )),
    if back.examples.len() > 0 {
      title(back.titles.examples)
      grid(columns: (1fr, 1fr), gutter: 0.5em, inset: 0.6em, ..back.examples.map(it => grid.cell(stroke: 0.5pt + rule, example(it))))
      note(back.note)
    },
  )
}

// The largest type in which one side of the sheet fits its page.
#let fitted(bodies, largest: 13) = block(height: 100%, layout(room => {
  let parts(size) = bodies.filter(body => body != none).map(body => block(width: room.width, text(size: size, body)))
  let fits(size) = parts(size).map(body => measure(body).height + 1.1 * size).sum() <= room.height
  let sizes = (13, 12.5, 12, 11.5, 11, 10.5, 10, 9.5, 9, 8.5, 8, 7, 6, 5, 4, 3).filter(size => size <= largest).map(size => size * 1pt)
  let chosen = parts((sizes.find(fits), sizes.last()).find(size => size != none))
  stack(spacing: if chosen.len() > 2 { 1fr } else { 1.3em }, ..chosen)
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
  if chapter.sheet != none { text(lang: chapter.language, fitted(front-parts(chapter))) }
  else if chapter.opening.len() > 0 { fitted((masthead(chapter) + chapter.opening.map(it => title(it.title) + it.blocks.map(part).join()).join(),), largest: 11.5) }
  else { masthead(chapter) }
  if chapter.back != none { text(lang: chapter.language, fitted(back-parts(chapter))) }
  for (number, section) in chapter.sections.enumerate(start: 1) {
    heading(level: 2, section.title)
    for (place, it) in section.blocks.enumerate() {
      let next = section.blocks.at(place + 1, default: none)
      let leads = it.kind == "text" and next != none and (place == 0 or next.kind == "cards")
      // The method box never stands alone on a page.
      let closes = number == chapter.sections.len() and section.blocks.slice(place + 1).all(it => it.kind == "text")
      if leads or closes { block(sticky: true, spacing: if it.kind == "text" { 0.8em } else { 1.2em }, part(it)) } else { part(it) }
    }
  }
  if chapter.method != none { method(chapter.method) }
}
