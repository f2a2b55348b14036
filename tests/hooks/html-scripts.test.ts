import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { scriptErrorsIn } from '../../src/hooks/html-scripts.js';

const folder = mkdtempSync(join(tmpdir(), 'waybill-html-'));
const path = join(folder, '보고서.html');
afterAll(() => rmSync(folder, { recursive: true }));

function errorsIn(page: string | Buffer) {
  writeFileSync(path, page);
  return scriptErrorsIn(path).map((error) => error.replace(path, 'PAGE'));
}

const script = (code: string) => `<script>${code}</script>`;
const BROKEN = script('let a = ;');
const PAGE = '<!doctype html>\n<h1>보고서</h1>\n<script>\nlet a = 1;\n  let b = ;\n</script>\n';

test.each([
  ['UTF-8', PAGE],
  ['BOM', `\uFEFF${PAGE}`],
  ['CRLF', PAGE.replaceAll('\n', '\r\n')],
  ['NFD', PAGE.normalize('NFD')],
  ['UTF-16LE', Buffer.from(`\uFEFF${PAGE}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${PAGE}`, 'utf16le').swap16()],
])('an error has its line and column in a file saved as %s', (_form, page) => {
  expect(errorsIn(page)).toEqual(['PAGE:5:11: Unexpected token']);
});

test('the place is right wherever the script stands', () => {
  fc.assert(
    fc.property(fc.nat(20), fc.nat(20), fc.nat(3), (above, indent, inside) => {
      const page = `${'<p>x\n'.repeat(above)}${' '.repeat(indent)}${script(`${'f();\n'.repeat(inside)})`)}`;
      expect(errorsIn(page)).toEqual([`PAGE:${above + inside + 1}:${inside ? 1 : indent + 9}: Unexpected token`]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('at most five errors are told', () => {
  expect(errorsIn(`${BROKEN}\n`.repeat(9))).toEqual([1, 2, 3, 4, 5].map((line) => `PAGE:${line}:17: Unexpected token`));
});

test('a script is never run', () => {
  const mark = join(folder, 'ran');
  expect(errorsIn(script(`process.getBuiltinModule('fs').writeFileSync(${JSON.stringify(mark)}, '')`))).toEqual([]);
  expect(existsSync(mark)).toBe(false);
});

test('a file that is missing, a folder, too large or too deep gives no errors', () => {
  expect(scriptErrorsIn(join(folder, 'gone.html'))).toEqual([]);
  expect(scriptErrorsIn(folder)).toEqual([]);
  expect(errorsIn(BROKEN.padEnd(5 * 1024 * 1024 + 1))).toEqual([]);
  expect(errorsIn('<div>'.repeat(100_000) + BROKEN)).toEqual([]);
});

test('SVG CDATA keeps the place of an error', () => {
  expect(errorsIn('<svg><script><![CDATA[ a < ; ]]></script></svg>')).toEqual(['PAGE:1:28: Unexpected token']);
});

test.each([
  `<!-- ${BROKEN} -->`,
  `<textarea>${BROKEN}</textarea>`,
  `<p title="${BROKEN}">`,
  `<template>${BROKEN}</template>`,
  '<script src="a.js">not code at all</script>',
  ...['application/json', 'application/ld+json', 'importmap', 'text/babel', 'x-shader/x-vertex', 'text/template'].map(
    (type) => `<script type="${type}">{"a": 1, "b": <b/>}</script>`,
  ),
  '<script language="VBScript">Dim a As b</script>',
  '<script type="module">import a from "./a.json" with { type: "json" }; await a; { using b = a; }</script>',
  '<svg><script><![CDATA[ if (a < b && c) d(); ]]></script></svg>',
  '<svg><script>if (a &lt; b) c();</script></svg>',
  script('<!--\nwith (a) b(010);\n//-->'),
  `{# ${BROKEN} #}`,
  `<%-- ${BROKEN} --%>`,
  '<?php if ($a > 1) echo "<script>f(\\"a\\")</script>"; ?>',
  '<script {% if a %}type="text/template"{% endif %}><b></b></script>',
  '<script <%= nonce %>>f();</script>',
  '<script <?php if ($a->b) echo "defer"; ?> id="a">f();</script>',
])('what a browser would not refuse gives no alarm: %s', (page) => {
  expect(errorsIn(page)).toEqual([]);
});

test.each([
  'const a = {{ rows | tojson }};',
  '{% if a %}f();{% endif %}',
  'f("{{ url_for("home") }}");',
  "f('{% url 'home' %}');",
  'f(); {# a note #}',
  'const a = {{.Rows}};',
  'const a = [{{#each rows}}{{{this}}},{{/each}}];',
  'const a = <%- JSON.stringify(rows) %>;',
  '<% rows.each do |row| %>f();<% end %>',
  'const a = <?php echo $rows; ?>;',
  'const a = <?= $rows ?>;',
  'const a = @Html.Raw(Json.Serialize(Model));',
  'f("@Url.Action("Index")");',
  'f("@ViewData["Title"]");',
  '@if (Model.On) { <text>f();</text> }',
  'const a = %ROWS%;',
  'const a = @@ROWS@@;',
  `const a = $${'{'}ROWS};`,
  'const a = /*__ROWS__*/;',
  'const a = /*__rows__*/;',
  'const a = <!-- ROWS -->;',
  '// {% if a %}\nconst b = 1;\n// {% else %}\nconst b = 2;\n// {% endif %}',
])('a server-side template gives no alarm: %s', (code) => {
  expect(errorsIn(script(code))).toEqual([]);
});

test.each([
  script('const a = {b: {c: 1}}; f(;'),
  script('const a = {b: {c: 1}}};'),
  script('const a = 5 % 2, b = "100%"; f(;'),
  script('const view = "<b>{{ name }}</b>"; f(;'),
  script(`const a = \`$${'{'}b}\`; f(;`),
  script(`const a = \`$${'{'}b}`),
  script('/** @param a */ f("me@example.com";'),
  script('f("me@example.com);\n'),
  script('f(a /* TODO */, 1;'),
  script('f(; const a = {{ rows }};'),
  script('await f();'),
  script('import a from "a";'),
  '<SCRIPT TYPE=" Text/JavaScript ">f(;</SCRIPT>',
  '<script type="module">const a = 1; const a = 2;</script>',
  `<h1>{{ title }}</h1>${BROKEN}`,
])('a real error is caught: %s', (page) => {
  expect(errorsIn(page)).toHaveLength(1);
});
