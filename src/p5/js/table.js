// p5.Table, and the text of one.

/** @import { Loose } from "./types.d.ts" */

/** @typedef {string | number} Column */

export class TableRow {
  /** @param {string} [line] */
  constructor(line, separator = ",") {
    /** @type {Loose[]} */
    this.arr = line ? line.split(separator) : [];
    /** @type {Table | undefined} */
    this.table = undefined;
  }

  get obj() {
    return Object.fromEntries(this.arr.map((value, index) => [this.table?.columns[index] ?? index, value]));
  }

  /** @param {Column} column */
  _index(column) {
    return typeof column === "number" ? column : (this.table?.columns.indexOf(column) ?? -1);
  }

  /** @param {Column} column */
  get(column) {
    return this.arr[this._index(column)];
  }

  /** @param {Column} column */
  getNum(column) {
    const number = parseFloat(this.get(column));
    if (Number.isNaN(number)) throw new Error(`\`${this.get(column)}\` in the column ${column} is not a number`);
    return number;
  }

  /** @param {Column} column */
  getString(column) {
    return this.get(column).toString();
  }

  /** @type {(column: Column, value: unknown) => void} */
  set(column, value) {
    if (this._index(column) < 0) throw new Error(`this table has no column \`${column}\``);
    this.arr[this._index(column)] = value;
  }

  /** @type {(column: Column, value: string) => void} */
  setNum(column, value) {
    this.set(column, parseFloat(value));
  }

  /** @type {(column: Column, value: unknown) => void} */
  setString(column, value) {
    this.set(column, String(value));
  }

  toJSON() {
    return { arr: this.arr, obj: this.obj };
  }
}

export class Table {
  /** @param {TableRow[]} [rows] */
  constructor(rows = []) {
    /** @type {string[]} */
    this.columns = [];
    /** @type {TableRow[]} */
    this.rows = [];
    rows.forEach((row) => this.addRow(row));
  }

  /** @type {(text: string, separator: string, hasHeader: boolean) => Table} */
  static _parse(text, separator, hasHeader) {
    const field = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\\n]*))(${separator}|\\n|$)`, "y");
    /** @type {string[][]} */
    const lines = [[]];
    for (let found; field.lastIndex < text.length && (found = field.exec(text));) {
      lines[lines.length - 1].push(found[1]?.replaceAll('""', '"') ?? found[2]);
      if (found[3] === "\n") lines.push([]);
      else if (found[3] && field.lastIndex === text.length) lines[lines.length - 1].push("");
    }
    const [table, filled] = [new Table(), lines.filter((line) => line.length > 1 || line[0])];
    table.columns = (hasHeader ? filled.shift() : filled[0]?.map((_, index) => String(index))) ?? [];
    for (const line of filled) table.addRow().arr = line;
    return table;
  }

  /** @param {string} separator */
  _text(separator) {
    const field = (/** @type {unknown} */ value) =>
      /[",\t\n]/.test(String(value)) ? `"${String(value).replaceAll('"', '""')}"` : (value ?? "");
    const header = this.columns[0] === "0" ? [] : [this.columns];
    return [...header, ...this.getArray()].map((line) => `${Array.from(line, field).join(separator)}\n`).join("");
  }

  addRow(row = new TableRow()) {
    row.table = this;
    this.rows.push(row);
    return row;
  }

  /** @param {number} index */
  removeRow(index) {
    this.rows.splice(index, 1);
  }

  /** @param {number} index */
  getRow(index) {
    return this.rows[index];
  }

  getRows() {
    return this.rows;
  }

  /** @type {(value: unknown, column: Column) => TableRow[]} */
  findRows(value, column) {
    return this.rows.filter((row) => row.get(column) === value);
  }

  /** @type {(value: unknown, column: Column) => TableRow | null} */
  findRow(value, column) {
    return this.findRows(value, column)[0] ?? null;
  }

  /** @type {(pattern: string, column: Column) => TableRow[]} */
  matchRows(pattern, column) {
    return this.rows.filter((row) => row.getString(column).match(pattern));
  }

  /** @type {(pattern: string, column: Column) => TableRow | null} */
  matchRow(pattern, column) {
    return this.matchRows(pattern, column)[0] ?? null;
  }

  /** @param {Column} column */
  getColumn(column) {
    return this.rows.map((row) => row.get(column));
  }

  clearRows() {
    this.rows = [];
  }

  addColumn(title = String(this.columns.length)) {
    this.columns.push(title);
  }

  /** @param {Column} column */
  removeColumn(column) {
    const index = typeof column === "number" ? column : this.columns.indexOf(column);
    if (index >= 0) [this.columns, ...this.getArray()].forEach((line) => line.splice(index, 1));
  }

  getColumnCount() {
    return this.columns.length;
  }

  getRowCount() {
    return this.rows.length;
  }

  /** @type {(change: (text: string) => string, column?: Column) => void} */
  _changeTexts(change, column) {
    for (const row of this.rows) {
      row.arr = row.arr.map((value, index) =>
        typeof value === "string" && (column === undefined || row._index(column) === index) ? change(value) : value,
      );
    }
  }

  /** @type {(letters: string, column?: Column) => void} */
  removeTokens(letters, column) {
    this._changeTexts((text) => [...text].filter((letter) => !letters.includes(letter)).join(""), column);
  }

  /** @param {Column} [column] */
  trim(column) {
    this._changeTexts((text) => text.trim(), column);
  }

  /** @param {string} [keyColumn] */
  getObject(keyColumn) {
    return Object.fromEntries(this.rows.map((row, index) => [keyColumn ? row.get(keyColumn) : index, row.obj]));
  }

  getArray() {
    return this.rows.map((row) => row.arr);
  }
}

for (const name of ["get", "getNum", "getString", "set", "setNum", "setString"]) {
  /** @type {Loose} */ (Table.prototype)[name] = function (
    /** @type {number} */ row,
    /** @type {unknown[]} */ ...rest
  ) {
    return this.rows[row][name](...rest);
  };
}
