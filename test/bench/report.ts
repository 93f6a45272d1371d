export type Row = readonly string[];

/** The first column is aligned left, and the others right. */
export function printTable(title: string, rows: readonly Row[]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  console.log(`\n${title}`);
  for (const row of rows) {
    const cells = row.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])));
    console.log(`  ${cells.join("  ")}`.trimEnd());
  }
}

/** NaN stands for a figure that could not be measured. */
export function figure(value: number, digits: number, unit: string): string {
  if (Number.isNaN(value)) return "-";
  return value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

export function verdict(target: string, isMet: boolean): string {
  return `${target}: ${isMet ? "met" : "MISSED"}`;
}

/** Of the values that were measured. */
export function geometricMean(values: readonly number[]): number {
  const known = values.filter((value) => !Number.isNaN(value));
  return Math.exp(known.reduce((sum, value) => sum + Math.log(value), 0) / known.length);
}
