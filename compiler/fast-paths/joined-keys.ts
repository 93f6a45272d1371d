/** An engine must copy and hash a key such as `"on" .. name` for each lookup, unless it has seen that very string. */
import * as ts from "../output/build.js";
import { withoutAssertions } from "../output/walk.js";
import type { Linkage } from "./linkage.js";

/** Names of events and states are few. Ids are not, and are then joined each time. */
const MOST_REMEMBERED = ts.literal(256);
const [PART, KEY] = ["part", "key"].map(ts.name);

function joiner(known: ts.Name, template: ts.Template): ts.FunctionExpression {
  const hasRoom = ts.binary(ts.member(known, "size"), "<", MOST_REMEMBERED);
  const remember = ts.chain("&&", [hasRoom, ts.call(ts.member(known, "set"), [PART, KEY])]);
  const made = ts.chain(",", [ts.assignment(KEY, template), remember, KEY]);
  return {
    kind: "function",
    params: [{ name: PART.name, type: [] }],
    body: [
      ts.variable("let", KEY.name),
      ts.returning(ts.chain("??", [ts.call(ts.member(known, "get"), [PART]), made])),
    ],
  };
}

function partsOf(key: ts.Expression): readonly ts.Expression[] {
  if (key.kind === "binary" && key.operator === "+") return [key.left, key.right];
  return key.kind === "template" ? key.parts : [];
}

/** For a key that is a word and one variable part: the same string each time that the part is the same. */
function remembered(linkage: Linkage, key: ts.Expression): ts.Expression {
  const parts = partsOf(withoutAssertions(key));
  const [word, part] = [parts.find(ts.isText), parts.find((each) => !ts.isText(each))];
  if (parts.length !== 2 || word === undefined || part === undefined || !/^[a-z_]+$/i.test(word.value)) return key;
  const purpose = `key ${parts[0] === word ? "after" : "before"} ${word.value}`;
  const known = linkage.constant(purpose, ts.construct(ts.name("Map"), []));
  const template = ts.template(parts.map((each) => (each === part ? PART : each)));
  return ts.call(
    linkage.declare(purpose, () => joiner(known, template)),
    [part],
  );
}

/** Changes a read from a general table or from a Map. */
export function withKeyRemembered(linkage: Linkage, node: ts.Call): ts.Call {
  const { callee, args } = node;
  const isRead = linkage.exportOf(callee) === "index" || (callee.kind === "member" && callee.property === "get");
  const given = isRead ? args.at(-1) : undefined;
  const key = given && remembered(linkage, given);
  return key === undefined || key === given ? node : { ...node, args: [...args.slice(0, -1), key] };
}
