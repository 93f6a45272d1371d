/** A class may have a constant that its instances do not inherit, such as its name. The plain class has it under another key. */
import { may, NIL, onlyOrNil, TABLE } from "../../analysis/values/types.js";
import type { Call, Expression, Index } from "../../syntax/tree.js";
import type { Survey } from "./survey.js";

/** The alias that all of the expression's values have for the key, if they are classes. */
function aliasOf(survey: Survey, object: Expression, key: string): string | undefined {
  const type = survey.findings.typeOf(object);
  const aliases = survey.classesIn(type).map(({ family }) => family.lesson.aliases.get(key));
  return onlyOrNil(type, TABLE) && aliases.length === type.objects.length && new Set(aliases).size === 1
    ? aliases[0]
    : undefined;
}

function learn(survey: Survey, node: Index | Call, object: Expression, key: string): boolean {
  const owners = survey.classesIn(survey.findings.typeOf(object));
  for (const owner of owners) if (!owner.family.lesson.aliases.has(key)) survey.alias(owner, key);
  const alias = aliasOf(survey, object, key);
  if (alias === undefined) return false;
  survey.rewriter.lessons.aliased.set(survey.rewriter.speller.originalOf(node), alias);
  survey.hasLearnt = true;
  return true;
}

/** Says whether `tostring(Class)` can become the read of a constant. */
export function aliasesText(survey: Survey, call: Call): boolean {
  const { findings } = survey;
  const [object] = call.args;
  const isPlain =
    call.args.length === 1 && findings.hasFixedArguments(call) && findings.libraryName(call.callee) === "tostring";
  const type = isPlain ? findings.typeOf(object) : undefined;
  const isClass =
    type && !may(type, NIL) && onlyOrNil(type, TABLE) && survey.classesIn(type).length === type.objects.length;
  return isClass === true && type?.bits !== 0 && learn(survey, call, object, "__tostring");
}

export function checkAliases(survey: Survey): void {
  const { findings, rewriter } = survey;
  for (const node of findings.world.reads) {
    const original = rewriter.speller.originalOf<Index | Call>(node);
    const alias = rewriter.lessons.aliased.get(original);
    const key = original.kind === "call" ? "__tostring" : original.key.kind === "string" ? original.key.value : "";
    const type = findings.typeOf(node.object);
    const owners = survey.classesIn(type).filter(({ family }) => family.lesson.aliases.has(key));
    if (alias === undefined && (key === "__tostring" || owners.length === 0)) continue;
    const holds =
      alias === undefined
        ? learn(survey, node, node.object, key)
        : type.bits === 0 ||
          (aliasOf(survey, node.object, key) === alias && !(original.kind === "call" && may(type, NIL)));
    if (holds) for (const { family } of owners) family.pinned.add(key);
    else
      survey.refuse(
        alias === undefined ? owners : [...survey.sites.keys()],
        `'${key}' may be read from another table`,
        node,
      );
  }
}
