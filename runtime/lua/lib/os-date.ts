/** Dates in the player's time zone, worded as in the C locale. */
import { intArg, stringArg, tableArg, toNumber } from "../arguments.js";
import { fail, failArgument } from "../errors.js";
import { index, setIndex } from "../indexing.js";
import { environment } from "../system.js";
import { exactInteger, type Int, type Table, truthy, type Value } from "../value.js";

const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";
const MONTHS = "January February March April May June July August September October November December";
const DAY = 86_400_000;
const HOUR = 3_600_000;

type Fields = Record<"year" | "month" | "day" | "hour" | "min" | "sec" | "yday" | "wday", Int> & { isdst: boolean };

/** A moment as the clocks of a zone show it. */
interface Reading {
  readonly fields: Fields;
  readonly date: Date;
  readonly isUtc: boolean;
}

function dateOf(seconds: number, result: "date" | "time"): Date {
  const date = new Date(seconds * 1000);
  return Number.isNaN(date.getTime()) ? fail(`${result} result cannot be represented in this installation`) : date;
}

/** Counts `month` from 0. Unlike `Date.UTC`, it takes years before 100 as they are. */
function midnightOf(year: number, month: number, day: number): number {
  return new Date(0).setUTCFullYear(year, month, day);
}

/** Milliseconds east of Greenwich. */
function offsetAt(time: number): number {
  return Math.round(new Date(time).getTimezoneOffset() * -60) * 1000;
}

function standardOffset(year: number): number {
  return Math.min(offsetAt(midnightOf(year, 0, 1)), offsetAt(midnightOf(year, 6, 1)));
}

function fieldsOf(date: Date, isUtc: boolean): Fields {
  const offset = isUtc ? 0 : offsetAt(date.getTime());
  const shown = dateOf((date.getTime() + offset) / 1000, "date");
  const year = shown.getUTCFullYear();
  return {
    year,
    month: shown.getUTCMonth() + 1,
    day: shown.getUTCDate(),
    hour: shown.getUTCHours(),
    min: shown.getUTCMinutes(),
    sec: shown.getUTCSeconds(),
    yday: Math.floor((shown.getTime() - midnightOf(year, 0, 0)) / DAY) || 0,
    wday: shown.getUTCDay() + 1,
    isdst: !isUtc && offset > standardOffset(year),
  };
}

function padded(number: number, width = 2, fill = "0"): string {
  return `${number}`.padStart(width, fill);
}

function yearInCentury(year: number): string {
  return padded(year - 100 * Math.floor(year / 100));
}

/** The ISO 8601 week, which belongs to the year of its Thursday. */
function isoWeek({ year, yday, wday }: Fields): Fields {
  return fieldsOf(new Date(midnightOf(year, 0, yday + 3 - ((wday + 5) % 7))), true);
}

function zoneOffset({ date, isUtc }: Reading): string {
  const minutes = isUtc ? 0 : Math.trunc(offsetAt(date.getTime()) / 60_000);
  const size = Math.abs(minutes);
  return (minutes < 0 ? "-" : "+") + padded(Math.floor(size / 60)) + padded(size % 60);
}

function zoneName({ date, isUtc }: Reading): string {
  return isUtc ? "GMT" : date.toLocaleTimeString("en-US", { timeZoneName: "short" }).replace(/.*\s/, "");
}

const SHORTHANDS: Readonly<Record<string, string | undefined>> = {
  c: "%a %b %e %T %Y",
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  h: "%b",
  n: "\n",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  t: "\t",
  T: "%H:%M:%S",
  x: "%D",
  X: "%T",
};

const CONVERSIONS: Readonly<Record<string, ((fields: Fields, reading: Reading) => string | number) | undefined>> = {
  a: ({ wday }) => DAYS.split(" ")[wday - 1].slice(0, 3),
  A: ({ wday }) => DAYS.split(" ")[wday - 1],
  b: ({ month }) => MONTHS.split(" ")[month - 1].slice(0, 3),
  B: ({ month }) => MONTHS.split(" ")[month - 1],
  C: ({ year }) => Math.floor(year / 100),
  d: ({ day }) => padded(day),
  e: ({ day }) => padded(day, 2, " "),
  g: (fields) => yearInCentury(isoWeek(fields).year),
  G: (fields) => isoWeek(fields).year,
  H: ({ hour }) => padded(hour),
  I: ({ hour }) => padded(hour % 12 || 12),
  j: ({ yday }) => padded(yday, 3),
  m: ({ month }) => padded(month),
  M: ({ min }) => padded(min),
  p: ({ hour }) => (hour < 12 ? "AM" : "PM"),
  S: ({ sec }) => padded(sec),
  u: ({ wday }) => wday - 1 || 7,
  U: ({ yday, wday }) => padded(Math.floor((yday + 7 - wday) / 7)),
  V: (fields) => padded(Math.ceil(isoWeek(fields).yday / 7)),
  w: ({ wday }) => wday - 1,
  W: ({ yday, wday }) => padded(Math.floor((yday + 6 - ((wday + 5) % 7)) / 7)),
  y: ({ year }) => yearInCentury(year),
  Y: ({ year }) => year,
  z: (_, reading) => zoneOffset(reading),
  Z: (_, reading) => zoneName(reading),
  "%": () => "%",
};

function formatDate(format: string, reading: Reading): string {
  return format.replace(/%(?:E(?=[cCxXyY])|O(?=[deHImMSuUVwWy]))?(.?)/gs, (_, letter: string, at: number) => {
    const shorthand = SHORTHANDS[letter];
    if (shorthand !== undefined) return formatDate(shorthand, reading);
    const convert = CONVERSIONS[letter];
    if (convert === undefined) failArgument(1, "os.date", `invalid conversion specifier '${format.slice(at)}'`);
    return `${convert(reading.fields, reading)}`;
  });
}

export function osDate(format: Value = "%c", time?: Value): string | Table {
  const given = stringArg(format, 1, "os.date");
  const date = dateOf(intArg(time ?? environment.system.now(), 2, "os.date"), "date");
  const isUtc = given[0] === "!";
  const wanted = isUtc ? given.slice(1) : given;
  const fields = fieldsOf(date, isUtc);
  return wanted === "*t" ? fields : formatDate(wanted, { fields, date, isUtc });
}

/** C holds the field, less `base`, in 32 bits. */
function dateField(table: Table, key: string, base: number, usual?: number): number {
  const value = index(table, key);
  if (value === undefined) return usual ?? fail(`field '${key}' missing in date table`);
  const number = Number(exactInteger(toNumber(value) ?? 0.5) ?? fail(`field '${key}' is not an integer`));
  return ((number - base) | 0) === number - base ? number : fail(`field '${key}' is out-of-bound`);
}

/** When the local clocks show a time. One that they skip or repeat is read with the offset from before the change. */
function momentShowing(shown: number): number {
  const before = offsetAt(shown - DAY);
  const after = offsetAt(shown + DAY);
  return offsetAt(shown - before) !== before && offsetAt(shown - after) === after ? shown - after : shown - before;
}

export function osTime(date?: Value): Int {
  timeOfDate: if (date !== undefined) return timeOf(tableArg(date, 1, "os.time"));
  return environment.system.now();
}

function timeOf(table: Table): Int {
  const midnight = midnightOf(
    dateField(table, "year", 1900),
    dateField(table, "month", 1) - 1,
    dateField(table, "day", 0),
  );
  const minutes = dateField(table, "hour", 0, 12) * 60 + dateField(table, "min", 0, 0);
  const shown = midnight + (minutes * 60 + dateField(table, "sec", 0, 0)) * 1000;
  const isdst = index(table, "isdst");
  let time = momentShowing(shown);
  let fields = fieldsOf(dateOf(time / 1000, "time"), false);
  if (isdst !== undefined && truthy(isdst) !== fields.isdst) {
    time = shown - standardOffset(fields.year) - (truthy(isdst) ? HOUR : 0);
    fields = fieldsOf(dateOf(time / 1000, "time"), false);
  }
  for (const [key, value] of Object.entries(fields)) setIndex(table, key, value);
  // C cannot tell this second from a failure.
  return time === -1000 ? fail("time result cannot be represented in this installation") : time / 1000;
}
