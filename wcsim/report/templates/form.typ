// The form for one game. All text comes from `view` as strings, which Typst never reads as markup.
#let view = json(bytes(sys.inputs.view))

#set document(title: view.title, date: none)
#set page(paper: "a4", margin: (x: 16mm, y: 14mm))
#set text(font: "DejaVu Sans", size: 9pt, lang: view.lang, hyphenate: false)
#set par(leading: 0.45em)
#set block(spacing: 2mm)

#let hint(words) = text(size: 7pt, words)
#let caption(it) = strong(it.label) + h(2mm) + hint(it.column) + linebreak() + hint(it.hint)

#let field(it) = block(width: 100%, height: if it.total == "" { 19mm } else { 23mm }, stroke: 0.6pt, inset: 2mm, {
  caption(it)
  let choices = it.choices.map(choice => box(width: 3.5mm, height: 3.5mm, stroke: 0.6pt, baseline: 0.6mm) + h(1.5mm) + choice)
  place(bottom, text(size: if it.filled.len() > 60 { 7.5pt } else { 10pt }, it.filled) + choices.join(h(8mm)))
  if it.total != "" {
    place(top + right, block(width: 24mm, height: 19mm, stroke: (left: 0.6pt), inset: (left: 2mm), align(left, hint(it.total))))
  }
})

#text(size: 17pt, strong(view.title))
#for part in view.parts {
  block(above: 5mm, text(size: 8pt, tracking: 0.07em, strong(upper(part.title))))
  for line in part.lines { grid(columns: (1fr,) * line.len(), gutter: 2mm, ..line.map(field)) }
}
#table(
  columns: (auto,) + (1fr,) * view.scores.seats.len(),
  rows: (auto, auto, 9mm, 9mm),
  stroke: 0.6pt,
  inset: 2mm,
  align: horizon,
  table.cell(colspan: 1 + view.scores.seats.len(), caption(view.scores)),
  [], ..view.scores.seats,
  ..view.scores.rows.map(row => (row,) + ([],) * view.scores.seats.len()).flatten(),
)
#block(width: 100%, height: 1fr, stroke: 0.6pt, inset: 2mm, caption(view.notes))
#hint(view.footer)
