// The cards, nine to a page, and then their sheet. They need no colour.
// All text comes from `view` as strings, which Typst never reads as markup.
#let view = json(bytes(sys.inputs.view))
#let (card-width, card-height) = (63mm, 88mm)
#let (left-edge, top-edge) = ((210mm - 3 * card-width) / 2, (297mm - 3 * card-height) / 2)

#set document(title: view.title, date: none)
#set text(font: "DejaVu Sans", size: 8pt, lang: view.lang, hyphenate: false, top-edge: 0.88em, bottom-edge: -0.18em)
#set par(leading: 0.2em, spacing: 0.7em)

// Chinese and Japanese break anywhere by themselves.
#let word = regex("[^\\s\\p{Han}\\p{Hiragana}\\p{Katakana}-]+-?")
#let breaking(words, width) = context {
  let at = 0
  for found in words.matches(word).filter(it => it.text.len() > 12) {
    if measure(found.text).width > width {
      words.slice(at, found.start)
      found.text.clusters().map(box).join()
      at = found.end
    }
  }
  words.slice(at)
}

// The largest size at which all of it fits. A word is broken only below `whole-above`.
#let fitted(texts, size, whole-above: 8pt) = layout(room => {
  let body(size) = text(size: size, texts.map(it => par(breaking(it, room.width))).join())
  let words = texts.map(it => it.matches(word).map(found => found.text)).flatten()
  let widest = calc.max(1pt, ..words.map(it => measure(text(size: size, it)).width))
  let size = calc.min(size, calc.max(whole-above, size * (room.width / widest) * 0.99))
  while size > 1pt and measure(body(size), width: room.width).height > room.height { size *= 0.93 }
  body(size)
})

// Shrinks what cannot wrap.
#let squeezed(make) = layout(room => {
  let natural = measure(make(auto))
  let factor = calc.min(1, room.width / natural.width, room.height / natural.height)
  scale(factor * 100%, reflow: true, block(width: room.width / factor, make(1fr)))
})

#let band-height = 4mm
#let motifs = {
  let (h, half) = (band-height, band-height / 2)
  let bar(x, y, width, height) = place(dx: x, dy: y, rect(width: width, height: height, fill: black))
  let shape(..points) = place(polygon(fill: black, ..points))
  let dot(radius, ..style) = place(dx: half - radius, dy: half - radius, circle(radius: radius, ..style))
  (
    bar(0mm, 0mm, h + 0.1mm, h),
    dot(1.2mm, fill: black),
    shape((0mm, h), (half, 0mm), (h, h)),
    bar(0.6mm, 0mm, 0.7mm, h) + bar(2.6mm, 0mm, 0.7mm, h),
    bar(0mm, 0mm, half, half) + bar(half, half, half, half),
    dot(1.4mm, stroke: 0.8pt),
    bar(0mm, 0.9mm, h + 0.1mm, 0.6mm) + bar(0mm, 2.5mm, h + 0.1mm, 0.6mm),
    shape((0mm, h), (1.4mm, h), (h, 0mm), (2.6mm, 0mm)),
    bar(1.65mm, 0.7mm, 0.7mm, 2.6mm) + bar(0.7mm, 1.65mm, 2.6mm, 0.7mm),
    place(curve(stroke: 1pt, curve.move((0mm, 3.2mm)), curve.line((half, 0.8mm)), curve.line((h, 3.2mm)))),
    shape((0mm, half), (half, 0mm), (h, half), (half, h)),
    place(dx: 0.8mm, dy: 0.8mm, rect(width: 2.4mm, height: 2.4mm, stroke: 0.8pt)),
  )
}

// Beyond the twelfth region, the halves of a band differ.
#let band(number) = {
  let count = motifs.len()
  let (first, second) = (number, number + calc.quo(number, count)).map(it => motifs.at(calc.rem(it, count)))
  let tiles = range(14).map(at => box(width: band-height, height: band-height, if at < 7 { first } else { second }))
  box(width: 100%, height: band-height, stroke: 0.5pt, clip: true, align(top + left, stack(dir: ltr, ..tiles)))
}

#let small(words) = text(size: 6.5pt, words)
#let heading-line(card, right) = text(size: 7pt)[*#upper(card.kind)* #h(1fr) #right]
#let last-line(mark) = text(size: 5.5pt)[*#mark* #h(1fr) #view.version]

#let fee-table(card, wide) = table(
  columns: if card.heads.len() > 3 { (auto, wide, auto, auto) } else { (auto,) + (wide,) * (card.heads.len() - 1) },
  align: (x, y) => horizon + if x == 0 { center } else { right },
  inset: (x: 1mm, y: if card.rows.len() > 6 { 0.5mm } else { 0.95mm }),
  stroke: (x, y) => (top: if y == 1 { 0.6pt } else if y > 1 { 0.2pt }),
  ..card.heads.map(it => box(small(it))),
  ..card.rows.map(row => row.enumerate().map(((x, it)) => box(
    text(size: if x < 2 { 9pt } else { 8pt }, weight: if x == 1 { "bold" } else { "regular" }, it),
  ))).flatten(),
)

#let cell(body) = block(width: 100%, height: 100%, body)

#let property(card) = {
  let rows = ((auto, heading-line(card, card.position)),)
  if card.pattern != none {
    rows.push((auto, band(card.pattern)))
    let height = if card.region.clusters().len() > 28 { 6mm } else { 3mm }
    rows.push((height, cell(align(center + horizon, fitted((card.region,), 8pt, whole-above: 6pt)))))
  } else {
    rows.push((auto, line(length: 100%, stroke: 1.2pt)))
  }
  rows.push((11mm, cell(align(center + horizon, strong(fitted((card.name,), 15pt))))))
  rows.push((auto, grid(
    columns: if card.facts.len() > 1 { (3fr, 2fr) } else { (1fr,) },
    stroke: 0.6pt,
    inset: 1.1mm,
    ..card.facts.map(((label, value)) => {
      small(label) + h(1fr) + text(size: if value.len() > 7 { 8pt } else { 11pt }, strong(value))
    }),
  )))
  if card.rows.len() > 0 { rows.push((1fr, cell(squeezed(wide => fee-table(card, wide))))) }
  if card.text.len() > 0 {
    let (height, size) = if card.rows.len() > 0 { (0.7fr, 7.5pt) } else { (1fr, 8.5pt) }
    rows.push((height, cell(align(horizon, fitted(card.text, size, whole-above: 6pt)))))
  }
  let (label, amount) = card.mortgage
  rows.push((auto, block(width: 100%, stroke: (top: 0.6pt), inset: (top: 1.2mm), small(label) + h(1fr) + strong(amount))))
  rows.push((auto, last-line(card.mark)))
  grid(columns: 1fr, rows: rows.map(array.first), row-gutter: 1.2mm, ..rows.map(array.last))
}

#let news(card) = {
  let (title, rest) = (card.name.len(), card.text.map(str.len).sum())
  let share = if title < 100 { 0.27 } else { calc.clamp(title / (title + rest), 0.27, 0.8) }
  grid(
    columns: 1fr,
    rows: (auto, auto, share * 1fr, auto, (1 - share) * 1fr, auto),
    row-gutter: 1.6mm,
    align(center, text(size: 11pt, tracking: 0.35em, strong(upper(card.kind)))),
    stack(spacing: 0.8mm, line(length: 100%, stroke: 1.6pt), line(length: 100%, stroke: 0.4pt)),
    cell(align(center + horizon, strong(fitted((card.name,), 14pt)))),
    line(length: 100%, stroke: 0.4pt),
    cell(align(horizon, fitted(card.text, 10pt))),
    last-line(""),
  )
}

// They lie outside the cards, and within what an office printer reaches.
#let crop-marks(count) = {
  let (columns, rows) = (calc.min(count, 3), calc.ceil(count / 3))
  let mark(x, y, angle) = place(dx: x, dy: y, line(length: 5mm, angle: angle, stroke: 0.3pt))
  for x in range(columns + 1).map(n => left-edge + n * card-width) {
    mark(x, top-edge - 6mm, 90deg)
    mark(x, top-edge + rows * card-height + 1mm, 90deg)
  }
  for y in range(rows + 1).map(n => top-edge + n * card-height) {
    mark(left-edge - 6mm, y, 0deg)
    mark(left-edge + columns * card-width + 1mm, y, 0deg)
  }
}

#for cards in view.cards.chunks(9) {
  page(paper: "a4", margin: 0mm, {
    crop-marks(cards.len())
    for (index, card) in cards.enumerate() {
      place(
        dx: left-edge + calc.rem(index, 3) * card-width,
        dy: top-edge + calc.quo(index, 3) * card-height,
        // The faint edge is for scissors, whose first cut takes crop marks away.
        block(
          width: card-width,
          height: card-height,
          inset: 4mm,
          stroke: 0.2pt + luma(170),
          if card.is_news { news(card) } else { property(card) },
        ),
      )
    }
    place(bottom + center, dy: -6mm, small(view.footer))
  })
}

#set page(paper: "a4", margin: 20mm)
#set text(size: 9pt)
#set par(leading: 0.3em)
#text(size: 15pt, strong(breaking(view.title, 170mm)))
#for note in view.notes { par(breaking(note, 170mm)) }

// As wide as two cards, and as long as its rules need.
#if view.rule_card.rules.len() > 0 {
  let (card, width) = (view.rule_card, 2 * card-width)
  let rule((label, words)) = {
    if label != "" { strong(label + ": ") }
    breaking(words, width - 16mm)
  }
  align(center, block(width: width, above: 2em, inset: 5mm, stroke: 0.2pt + luma(120), {
    set align(left)
    align(center, text(size: 11pt, tracking: 0.35em, strong(upper(card.title))))
    stack(spacing: 0.8mm, line(length: 100%, stroke: 1.6pt), line(length: 100%, stroke: 0.4pt))
    par(small(card.note))
    enum(spacing: 0.8em, ..card.rules.map(rule))
    last-line("")
  }))
}

#let part(it) = {
  block(above: 1.6em, sticky: true, width: 100%, stroke: (bottom: 0.6pt), inset: (bottom: 1mm), strong(breaking(it.title, 170mm)))
  list(spacing: 0.6em, ..it.lines.map(line => breaking(line, 165mm)))
}
#view.parts.map(part).join()

#block(breakable: false, above: 1.6em, {
  part(view.box)
  let amounts = view.box.grid
  if amounts != none {
    let written(tile) = if tile.is_strong [*#tile.text* \ #small(tile.note)] else { tile.text }
    table(
      columns: amounts.heads.len() + 1,
      inset: (x: 1.5mm, y: 1.6mm),
      align: (x, y) => horizon + if x == 0 { left } else { right },
      stroke: (x, y) => (top: if y == 1 { 0.6pt } else if y > 1 { 0.2pt }),
      strong(amounts.row_label), ..amounts.heads.map(it => written(it + (is_strong: true))),
      ..amounts.rows.map(row => (row.label, ..row.tiles.map(written))).flatten(),
    )
    par(text(size: 7.5pt, amounts.caption))
  }
})
