import type { Int, Num } from "../../lua/value.js";
import { isButtonDown, isKeyDown, isKeyPressed, mouse, notePolled } from "../input.js";
import { screen } from "../screen.js";
import { whole } from "./arguments.js";

export function btn(key: Num): boolean {
  return isKeyDown(notePolled(whole(key, 1, "btn")));
}

export function btnp(key: Num): boolean {
  return isKeyPressed(notePolled(whole(key, 1, "btnp")));
}

export function mousex(): Int {
  return Math.max(0, Math.min(mouse.x, screen.columns - 1));
}

export function mousey(): Int {
  return Math.max(0, Math.min(mouse.y, screen.rows - 1));
}

export function mousewheel(): Int {
  return mouse.wheel;
}

export function mousebutton(button: Num): boolean {
  return isButtonDown(whole(button, 1, "mousebutton"));
}
