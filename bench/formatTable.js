const format = (value, digits = 0) =>
  value?.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? ''

function cells({ name, sward, baseline, atMost, atLeast, digits }) {
  const measured = [name, format(sward, digits), format(baseline, digits)]
  if (atMost !== undefined) return [...measured, `≤ ${format(atMost, digits)}`, sward <= atMost ? 'met' : 'MISSED']
  if (atLeast !== undefined) return [...measured, `≥ ${format(atLeast, digits)}`, sward >= atLeast ? 'met' : 'MISSED']
  return measured
}

/** Lays out rows of `{ name, sward, baseline?, atMost?, atLeast?, digits? }` in columns. */
export function formatTable(title, rows, [measured, baseline] = ['Sward', 'baseline']) {
  const hasBaseline = rows.some((row) => row.baseline !== undefined)
  const lines = [[title, measured, hasBaseline ? baseline : '', 'target'], ...rows.map(cells)]
  const width = (column) => Math.max(...lines.map((line) => line[column]?.length ?? 0))
  const pad = (cell, column) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column)))
  return lines.map((line) => line.map(pad).join('   ').trimEnd()).join('\n')
}
