import Papa from "papaparse";

/** Names come from anyone who can create a queue or a token, and spreadsheets run a cell that starts like this. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

export function toCsv(rows: unknown[][]): string {
  return BYTE_ORDER_MARK + Papa.unparse(rows, { escapeFormulae: FORMULA });
}
