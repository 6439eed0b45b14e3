// The PDF. All text comes from `view` as strings, which Typst never reads as markup.
#let view = json(bytes(sys.inputs.view))
#let labels = view.labels

#let ink = rgb("#1d2733")
#let muted = rgb("#5b6673")
#let accent = rgb("#0b4a75")
#let hairline = 0.4pt + rgb("#d5dbe1")
#let tint = rgb("#f3f6f9")
#let status-ink = (met: rgb("#00694d"), missed: rgb("#a84300"), unclear: muted)
#let status-tint = (met: rgb("#e6f4ef"), missed: rgb("#fcefe5"), unclear: rgb("#eef1f4"))
#let body-size = 10.5pt

#let sans = text.with(font: "DejaVu Sans", hyphenate: false)
#let mono = text.with(font: "DejaVu Sans Mono", size: 0.78em, hyphenate: false)
#let kicker(words, fill: accent) = sans(size: 0.62em, weight: "bold", tracking: 0.07em, fill: fill, upper(words))
#let lead(words, fill: accent) = block(above: 1.5em, below: 0.75em, sticky: true, kicker(words, fill: fill))
#let fine(body) = block(above: 0.65em, text(size: 0.82em, fill: muted, par(leading: 0.45em, body)))

#let prose(spans) = for span in spans {
  if span.style == "term" {
    underline(stroke: (paint: muted, thickness: 0.5pt, dash: "dotted"), offset: 0.18em, span.text)
  } else if span.style == "strong" {
    strong(span.text)
  } else if span.style == "code" {
    box(mono(span.text))
  } else {
    text(span.text)
  }
}

#let terms(it) = if it.terms.len() > 0 {
  fine(it.terms.map(term => [#emph(term.text + ":") #term.meaning]).join([#h(0.6em) ]))
}

// Lines break at spaces only, so that a copied option stays whole.
#let command(words) = block(width: 100%, fill: tint, inset: 0.7em, above: 0.7em, mono(
  words.split("\n").map(line => line.split(" ").map(box).join(" ")).join(linebreak()),
))

#let verdict(it) = block(
  width: 100%,
  fill: status-tint.at(it.status.name),
  stroke: (left: 3pt + status-ink.at(it.status.name)),
  inset: (x: 1.1em, y: 0.9em),
  {
    lead(labels.verdict, fill: status-ink.at(it.status.name))
    text(size: 1.2em, prose(it.text))
  },
)

#let scorecard(it) = {
  lead(labels.scorecard)
  set text(font: "DejaVu Sans", size: 0.73em, hyphenate: false)
  let status(row) = {
    box(text(fill: status-ink.at(row.status.name), weight: "bold", box(width: 1.3em, row.status.mark) + row.status.word))
    if row.note != "" and it.note_label == "" { text(fill: muted)[#h(0.3em) #row.note] }
  }
  let noted = it.note_label != ""
  let note(body) = if noted { (body,) } else { () }
  let spread(body) = if it.spread_label.len() > 0 { (body,) } else { () }
  let card(columns) = table(
    columns: columns,
    inset: (x: 0.4em, y: 0.42em),
    align: (x, y) => if y == 0 { bottom } else { top },
    table.header(..(
      labels.measure, it.result_label, ..spread(prose(it.spread_label)), labels.target, labels.status, ..note(it.note_label),
    ).map(strong)),
    table.hline(stroke: 0.7pt + ink),
    ..it.rows.map(row => (
      prose(row.measure), row.result, ..spread(row.spread), row.target, status(row), ..note(text(fill: muted, row.note)),
    )).flatten(),
  )
  let count = 4 + spread(1).len() + note(1).len()
  block(above: 0pt, layout(room => {
    let roomy = measure(card(count)).width <= room.width
    card(if roomy { (1fr, ..(auto,) * (count - 1)) } else { count })
  }))
}

#let findings(it) = {
  if it.first == 1 { lead(labels.findings) }
  if it.entries.len() == 0 { block(labels.no_findings) }
  enum(
    numbering: number => text(fill: accent, weight: "bold", str(number)),
    start: it.first,
    body-indent: 0.8em,
    spacing: 1em,
    ..it.entries.map(finding => {
      [#strong(finding.claim) #prose(finding.evidence)]
      if finding.reason != "" [ #box(text(fill: accent, emph(labels.why))) #finding.reason]
      if finding.change.len() > 0 [ #box(text(fill: accent, emph(labels.change))) #prose(finding.change)]
    }),
  )
}

#let trust(it) = block(width: 100%, fill: tint, inset: 0.9em, {
  lead(it.title)
  set text(size: 0.9em)
  list(spacing: 0.65em, ..it.entries.map(prose))
})

#let not-run(it) = block(
  width: 100%,
  stroke: (paint: muted, thickness: 0.5pt, dash: "dashed"),
  inset: 0.9em,
  breakable: false,
  {
    [#strong(labels.not_run) #prose(it.text)]
    if it.command != "" { command(it.command) }
  },
)

#let basis(it) = if it.basis != "" { sans(size: 0.66em, fill: muted, it.basis) }

#let chart(it) = {
  let width = it.width * calc.min(1, 650 / it.height) * 1em * (1pt / body-size)
  let picture = image(bytes(it.svg), format: "svg", alt: it.alt, width: width)
  let notes = {
    if it.caption.len() > 0 { fine(prose(it.caption)) }
    terms(it)
  }
  let title = {
    lead(labels.figure + " " + it.number)
    block(strong(it.title))
    if it.basis != "" { block(above: 0.55em, par(leading: 0.3em, basis(it))) }
  }
  if it.small { return block(breakable: false, title + block(above: 0.6em, picture) + notes) }
  block(
    above: 1.4em,
    breakable: false,
    stroke: (top: hairline),
    inset: (top: 0.9em),
    grid(columns: (1fr, it.width * 1pt), gutter: 1.4em, title + notes, picture),
  )
}

#let named(label, it) = block(sticky: true, below: 0.6em, {
  kicker(label + " " + it.number)
  h(0.7em)
  strong(it.title)
  [ #h(0.4em) ]
  box(basis(it))
})

#let decision(it) = block(
  width: 100%,
  fill: tint,
  stroke: (left: 3pt + accent),
  inset: (x: 1.1em, y: 0.8em),
  breakable: false,
  {
    lead(labels.decision)
    block(below: 0.7em, text(size: 1.15em, strong(it.advice)))
    if it.reason.len() > 0 { block(text(size: 0.95em, prose(it.reason))) }
  },
)

#let tiles(it) = block(above: 1.6em, breakable: false, {
  named(labels.figure, it)
  let small = sans.with(size: 7pt)
  let written(tile, size) = {
    sans(size: size, weight: if tile.strong { "bold" } else { "regular" }, tile.text)
    if tile.note != "" { linebreak() + small(weight: "regular", tile.note) }
  }
  let key(tile) = box(box(width: 7pt, height: 7pt, fill: rgb(tile.fill), stroke: hairline, baseline: 1pt) + h(3pt) + small(tile.text))
  if it.legend.len() > 0 { block(below: 0.5em, it.legend.map(key).join([#h(0.8em) ])) }
  let noted(body) = if it.note_label == "" { () } else { (body,) }
  let label(words) = sans(size: 8pt, weight: "bold", words)
  let is-long = it.rows.any(row => row.label.len() > 36)
  // Among many columns, the bold ones need more than their share.
  let width(index) = if it.heads.len() > 5 and it.rows.any(row => row.tiles.at(index).strong) { 60pt } else { 1fr }
  set par(leading: 0.3em)
  table(
    columns: (if is-long { 30% } else { auto }, ..range(it.heads.len()).map(width), ..noted(30%)),
    stroke: 1.2pt + white,
    inset: (x: 3pt, y: if it.rows.any(row => row.tiles.all(tile => tile.note == "")) { 5.5pt } else { 3.6pt }),
    align: (x, y) => (if y == 0 { bottom } else { horizon }) + if x == 0 or x > it.heads.len() { left } else { center },
    table.header(
      label(it.row_label),
      ..it.heads.map(head => written(head + (strong: true), 7.5pt)),
      ..noted(label(it.note_label)),
    ),
    ..it.rows.map(row => (
      label(row.label),
      ..row.tiles.map(tile => table.cell(fill: rgb(tile.fill), text(fill: rgb(tile.ink), written(tile, 9pt)))),
      ..noted(small(row.note)),
    )).flatten(),
  )
  if it.caption.len() > 0 { fine(prose(it.caption)) }
})

// The type size, the padding and the page's width are those in table_view.py.
#let table-part(it, part) = {
  set text(font: "DejaVu Sans", size: 7.5pt, hyphenate: false)
  let cell(row, index) = {
    let room = it.columns.at(index).interval_ems * 1em
    if row.at(index).marked {
      let weight = if it.columns.at(index).numeric { "bold" } else { "regular" }
      box(fill: rgb("#fff0b3"), outset: 2pt, text(weight: weight, row.at(index).text))
    } else { row.at(index).text }
    if room > 0em {
      box(width: room, align(left, text(fill: muted, "\u{a0}" + row.at(index).interval.replace(" ", "\u{a0}")) + h(-1pt)))
    }
  }
  table(
    columns: part.widths.map(width => width * 1pt),
    inset: (x: 4pt, y: 3.8pt),
    align: (x, y) => (
      (if it.columns.at(part.columns.at(x)).numeric { right } else { left }) + (if y == 0 { bottom } else { top })
    ),
    table.header(..part.columns.map(index => table.cell(
      stroke: (bottom: 0.7pt + ink),
      strong(it.columns.at(index).label),
    ))),
    ..it.rows.map(row => part.columns.map(index => cell(row, index))).flatten(),
  )
}

#let data-table(it) = for (number, part) in it.parts.enumerate() {
  let last = number == it.parts.len() - 1 or it.rows.len() == 0
  block(above: 1.7em, breakable: it.rows.len() > 8, {
    named(labels.table, if number == 0 { it } else { it + (title: labels.continued, basis: "") })
    if it.rows.len() == 0 { labels.no_rows } else { table-part(it, part) }
    if last and it.caption != "" { fine(it.caption) }
    if last { terms(it) }
  })
  if last { break }
}

#let heading-of(section) = [
  #heading(level: section.level, numbering: (..) => section.number, section.title)
  #label("section-" + section.number)
]

// `boxed` blocks are only being measured, and a page cannot break then.
#let blocks(all, boxed: false) = for (index, it) in all.filter(it => it.kind != "Folded").enumerate() {
  if it.kind == "Section" {
    heading-of(it)
    blocks(it.blocks, boxed: boxed)
  } else if it.kind == "Beside" {
    block(above: 1.7em, breakable: it.blocks.any(half => half.kind != "Chart"), grid(
      columns: (1fr, 1fr),
      gutter: 1.4em,
      ..it.blocks.map(half => blocks((half,))),
    ))
  } else if it.kind == "PageBreak" {
    if not boxed { pagebreak(weak: true) }
  } else {
    let render = (
      Lead: it => lead(it.text),
      Paragraph: it => par(justify: true, prose(it.text)),
      Bullets: it => list(spacing: 0.7em, ..it.entries.map(prose)),
      Verdict: verdict,
      Decision: decision,
      Scorecard: scorecard,
      Findings: findings,
      TrustBox: trust,
      NotRun: not-run,
      Command: it => command(it.command),
      TableBlock: data-table,
      Tiles: tiles,
      Chart: chart,
    ).at(it.kind)
    let body = render(it) + if it.kind not in ("TableBlock", "Chart") { terms(it) }
    // A section's opening words stay with what they introduce.
    if it.kind == "Paragraph" and index == 0 and all.len() > 1 { block(sticky: true, body) } else { body }
  }
}

#let contents = {
  let entry(section) = context {
    let found = query(label("section-" + section.number))
    let line = grid(
      columns: (1.6em, 1fr, 1.4em),
      align: (left, left, right),
      text(fill: muted, section.number), section.title, [#found.map(it => it.location().page()).at(0, default: none)],
    )
    block(spacing: 0.5em, if found.len() > 0 { link(found.first().location(), line) } else { line })
  }
  lead(labels.contents)
  set text(size: 0.88em)
  let halves = view.sections.chunks(calc.max(1, calc.ceil(view.sections.len() / 2)))
  grid(columns: (1fr, 1fr), gutter: 2.5em, ..halves.map(half => half.map(entry).join()))
}

// A page holds whole parts. A heading, and the words that open its section, belong to the first.
#let parts-of(section) = {
  let (parts, waiting) = ((), heading-of(section))
  let shown = section.blocks.filter(it => it.kind != "Folded")
  for (index, it) in shown.enumerate() {
    let own = if it.kind == "Section" { parts-of(it) } else { ((body: blocks((it,), boxed: true), opens: false),) }
    if index == 0 and it.kind == "Paragraph" and shown.len() > 1 {
      waiting += own.first().body
      continue
    }
    if waiting != none { own.at(0) = (body: waiting + own.first().body, opens: true) }
    waiting = none
    parts += own
  }
  if waiting == none { parts } else { ((body: waiting, opens: true),) }
}

#let room = (width: 210mm - 108pt, height: 297mm - 107pt)
// A page's content may be so many times its height, and is then set smaller.
#let most-fill = 1.14

#let one-page(body) = {
  let factor = 1
  while measure(body, width: room.width / factor).height * factor > room.height { factor *= 0.985 }
  pagebreak(weak: true)
  if factor == 1 { body } else { scale(factor * 100%, reflow: true, block(width: room.width / factor, body)) }
}

// The first part of each page, such that the pages are few, evenly full, and begin with a section.
#let page-starts(parts) = {
  let best = ((cost: 0, starts: ()),)
  for end in range(1, parts.len() + 1) {
    let (height, found) = (0pt, none)
    for start in range(end).rev() {
      height += parts.at(start).height
      let fill = height / room.height
      if fill > most-fill { break }
      let cost = best.at(start).cost + 0.6 + if parts.at(start).opens { 0 } else { 0.12 }
      cost += if fill > 1 { 12 * calc.pow(fill - 1, 2) } else { 2 * calc.pow(1 - fill, 3) }
      if found == none or cost < found.cost { found = (cost: cost, starts: best.at(start).starts + (start,)) }
      height += if parts.at(start).opens { 26pt } else { 15pt }
    }
    best.push(found)
  }
  best.last().starts
}

// Sections that share their pages. Where a table is longer than a page, they simply run on.
#let shared-pages(sections, opening: none) = context {
  let measured(it) = it + (height: measure(it.body, width: room.width).height)
  let parts = sections.map(parts-of).sum(default: ()).map(measured)
  // The contents never get a page to themselves. The bookmarks will do then.
  if opening != none and parts.len() > 0 {
    let both = measured((body: opening + parts.first().body, opens: true))
    if both.height <= room.height * most-fill { parts.at(0) = both }
  }
  let breaks(it) = it.kind == "PageBreak" or it.kind == "Section" and it.blocks.any(breaks)
  if parts.any(it => it.height > room.height * most-fill) or sections.any(breaks) {
    pagebreak(weak: true)
    opening
    blocks(sections)
  } else {
    let starts = page-starts(parts)
    for (start, end) in starts.zip(starts.slice(1) + (parts.len(),)) {
      one-page(parts.slice(start, end).map(it => it.body).join())
    }
  }
}

#set document(title: view.title, author: view.generator, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: body-size, fill: ink, lang: view.language, ligatures: false)
#set par(leading: 0.55em, spacing: 0.95em)
#set list(marker: text(fill: accent)[•])
#set table(stroke: (x: none, top: none, bottom: hairline))
#set table.cell(breakable: false)
#set page(paper: "a4", margin: (x: 54pt, top: 48pt, bottom: 58pt), footer: context {
  set text(font: "DejaVu Sans", size: 6.5pt, fill: muted)
  grid(
    columns: (1fr, auto),
    gutter: 2em,
    [#view.title · #view.generator],
    [#labels.page #counter(page).display() #labels.of #counter(page).final().first()],
  )
})
// An interval is never parted at its dash.
#show regex("[\\d.,]+–[\\d.,]+"): box
// A word too long for its column may break anywhere.
#show regex("[^\\s\u{200b}]{29,}"): word => word.text.clusters().map(box).join()
#show heading: it => block(
  width: 100%,
  sticky: true,
  above: if it.level == 1 { 26pt } else { 18pt },
  below: 10pt,
  stroke: if it.level == 1 { (bottom: 0.6pt + accent) },
  inset: (bottom: if it.level == 1 { 6pt } else { 0pt }),
  {
    set text(size: if it.level == 1 { 16pt } else { 12.5pt }, fill: accent)
    text(fill: muted, weight: "regular", (it.numbering)())
    h(0.6em)
    it.body
  },
)

#let page-one(size, boxed: true) = {
  set text(size: size)
  block(width: 100%, stroke: (top: 3pt + accent), inset: (top: 1.2em), below: 1.2em, {
    block(below: 0.9em, text(size: 2.1em, weight: "bold", fill: accent, par(leading: 0.35em, view.title)))
    sans(size: 0.75em, fill: muted, view.subtitle)
  })
  blocks(view.summary, boxed: boxed)
  for note in view.notes { fine[#emph(labels.note) #note] }
}

#if view.summary.len() > 0 {
  {
    show heading: none
    place(heading(outlined: false, bookmarked: true, labels.summary))
  }
  // Page one stands alone, so its type shrinks a little if that keeps it to one page.
  context {
    let fits(size) = measure(page-one(size), width: room.width).height <= room.height
    let size = (body-size, 10pt, 9.6pt, 9.2pt, 8.8pt, 8.4pt).find(fits)
    page-one(if size == none { body-size } else { size }, boxed: false)
  }
}

#{
  let (run, opening) = ((), if view.summary.len() > 0 and view.sections.len() > 0 { contents })
  for section in view.sections {
    if not section.is_page {
      run.push(section)
      continue
    }
    if run.len() > 0 { shared-pages(run, opening: opening) }
    (run, opening) = ((), none)
    context one-page(blocks((section,), boxed: true))
  }
  if run.len() > 0 { shared-pages(run, opening: opening) }
}
