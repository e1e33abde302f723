/** A spreadsheet runs a cell that starts with one of these as a formula, even after white space or inside quotes. */
const FORMULA = /^[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r\n]/u
/** A spreadsheet would turn a cell of this kind into a number, a date or a truth value. */
const VALUE = /^\s*([\d.,:/%\s-]+(e[+-]?\d+)?|true|false)\s*$/i

function cell(value: string | number | undefined): string {
  if (typeof value !== 'string') return String(value ?? '')
  const text = FORMULA.test(value) || VALUE.test(value) ? `'${value}` : value
  return `"${text.replaceAll('"', '""')}"`
}

/** Writes RFC 4180 CSV in which every string stays text. Excel needs the byte order mark to read it as UTF-8. */
export function toCsv(rows: (string | number | undefined)[][]): string {
  return `\ufeff${rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`
}
