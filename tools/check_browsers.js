/**
 * Fails if a style, script or template uses something that one of the oldest served browsers lacks, by MDN's data.
 * TypeScript's `target` and `lib` hold the language itself to ES2023.
 */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { parse, walk } from "css-tree";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 16, safari_ios: 16, chrome: 110, firefox: 121 };
/** A browser that ignores these still draws a good page. */
const REFINEMENTS = [
  "scrollbar-width",
  "text-wrap",
  "cursor",
  "resize",
  "autocapitalize",
  "webkitdirectory",
  "-webkit-tap-highlight-color",
];
/** The scripts ask whether these exist before they use them. */
const OPTIONAL =
  /Notification|requestPermission|userActivation|hasBeenActive|addRoutes|pushManager|getSubscription|userVisibleOnly|applicationServerKey/;
/** Syntax that has no name to look up. */
const SYNTAX = [
  [/\(\?<[=!]/, data.javascript.regular_expressions.lookbehind_assertion],
  [/\bstatic \{/, data.javascript.classes.static.initialization_blocks],
  [/ with \{ type:/, data.javascript.statements.import.import_attributes],
  [/content: [^;]*" \/ "/, data.css.properties.content.alt_text],
  [/@media[^{]*[<>]/, data.css["at-rules"].media.range_syntax],
];

/** @param {string} source Where the prefixed form of a feature may stand beside it. */
function lacking(feature, source = "", name = "") {
  const serves = (oldest) => (way) =>
    parseFloat(String(way.version_added).replace("≤", "")) <= oldest &&
    !(parseFloat(way.version_removed) <= oldest || way.flags || way.alternative_name) &&
    (!way.prefix || source.includes(way.prefix + name));
  const support = feature?.__compat?.support;
  return Object.keys(OLDEST).filter((browser) => support && ![support[browser]].flat().some(serves(OLDEST[browser])));
}

/** Every feature of that name in a part of the data, at any depth. */
const named = (tree, name) =>
  Object.entries(tree).flatMap(([key, child]) =>
    key === "__compat" ? [] : [...(key === name ? [child] : []), ...named(child, name)],
  );

function* usedByStyles(source) {
  const { properties, selectors, types } = data.css;
  const found = [];
  const onParseError = () => found.push(["nesting, or a slip in the syntax,", selectors.nesting]);
  walk(parse(source, { parseCustomProperty: true, onParseError }), function ({ type, name, property, unit }) {
    const owner = this.declaration?.property;
    if (REFINEMENTS.includes(owner ?? property)) return;
    if (type === "Declaration") found.push([property, properties[property]]);
    if (type === "Identifier") found.push([`${owner}: ${name}`, properties[owner]?.[name]]);
    if (type === "Function") found.push([`${name}()`, named(types, name)[0]]);
    if (type === "Dimension") found.push([unit, types.length[unit]]);
    if (type === "Atrule") found.push([`@${name}`, data.css["at-rules"][name]]);
    if (type.startsWith("Pseudo")) found.push([name, selectors[name]]);
    if (type === "NestingSelector" || (type === "Rule" && this.rule)) found.push(["nesting", selectors.nesting]);
  });
  yield* found;
}

const INTERFACES = { ...data.api, ...data.javascript.builtins };
const MEMBERS = new Map();
for (const members of Object.values(INTERFACES))
  for (const [key, member] of Object.entries(members)) {
    const name = key.replace("_static", "");
    const isStandard = member.__compat?.status.standard_track && !member.__compat.status.experimental;
    if (isStandard) MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), member]);
  }

const isOurs = (name, source) => new RegExp(`(class|const|function|import \\{[^}]*) ${name}\\b`).test(source);

/** Types are not known here, so a member counts only if it is a long name that no served interface has. */
function* usedByScripts(source) {
  for (const [words, owner, member] of source.matchAll(/\b([A-Z]\w+)\.(\w+)\(/g))
    yield [words, INTERFACES[owner]?.[`${member}_static`] ?? INTERFACES[owner]?.[member]];
  for (const [words, name] of source.matchAll(/\bnew (\w+)\(/g))
    if (!isOurs(name, source)) yield [words, INTERFACES[name]];
  for (const [, name] of source.matchAll(/\b([a-z]+[A-Z]\w*)\b/g)) {
    const namesakes = MEMBERS.get(name);
    if (namesakes?.every((member) => lacking(member).length) && !isOurs(name, source)) yield [name, namesakes[0]];
  }
}

function* usedByTemplates(source) {
  const { elements, global_attributes } = data.html;
  for (const [, tag, rest] of source.matchAll(/<([a-z]\w*)([^>]*)/g)) {
    yield [`<${tag}>`, elements[tag]];
    for (const name of rest.replace(/"[^"]*"|\{%.*?%\}|\{\{.*?\}\}/g, "").match(/[a-z]+/g) ?? [])
      yield [name, elements[tag]?.[name] ?? global_attributes[name]];
  }
}

const READERS = { css: usedByStyles, js: usedByScripts, html: usedByTemplates };
const folder = process.argv[2] ?? "src/backroom/server";

for (const path of readdirSync(folder, { recursive: true })) {
  const read = READERS[path.split(".").at(-1)];
  if (!read) continue;
  const source = readFileSync(`${folder}/${path}`, "utf-8");
  const syntax = SYNTAX.flatMap(([pattern, feature]) =>
    pattern.test(source) ? [[source.match(pattern)[0], feature]] : [],
  );
  for (const [name, feature] of new Map([...read(source), ...syntax])) {
    const browsers = lacking(feature, source, name).map((browser) => `${browser} ${OLDEST[browser]}`);
    if (!browsers.length || REFINEMENTS.includes(name) || OPTIONAL.test(name)) continue;
    console.error(`${path}: ${name} is not in ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
