/** How `io` and `os` report what the system refused: with the texts and numbers of Linux. */
import { Multi, type Results } from "../results.js";

export type Problem = readonly [text: string, code: number];

export const NO_SUCH_FILE: Problem = ["No such file or directory", 2];
export const BAD_DESCRIPTOR: Problem = ["Bad file descriptor", 9];
export const DENIED: Problem = ["Permission denied", 13];
export const INVALID_ARGUMENT: Problem = ["Invalid argument", 22];
export const NO_SPACE: Problem = ["No space left on device", 28];
export const ILLEGAL_SEEK: Problem = ["Illegal seek", 29];

export function failure([text, code]: Problem, name?: string): Results {
  return new Multi([undefined, name === undefined ? text : `${name}: ${text}`, code]);
}
