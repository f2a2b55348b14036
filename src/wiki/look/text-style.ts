const kinds = (names: string): string => names.replace(/\w+/g, '[data-callout=$&]');
const code = (names: string): string => names.replace(/[\w-]+/g, '.hljs-$&');

/** A document's own text. */
export const TEXT_STYLE = `
article { min-width: 0; }
article:lang(ko) { line-height: 1.8; }
article > :first-child { margin-top: 0; }
article :is(h1, h2, h3, h4, h5, h6) { margin: 1.9em 0 .55em; line-height: 1.35; letter-spacing: -.01em; break-after: avoid; }
article h1 { font-size: 1.55rem; }
article h2 { font-size: 1.375rem; }
article h3 { font-size: 1.15rem; }
article :is(h4, h5, h6) { font-size: 1em; }
article :is(p, ul, ol, dl, details) { margin: 0 0 1em; }
article :is(ul, ol) { padding-left: 1.6em; }
article li { margin: .2em 0; }
article li > :is(ul, ol) { margin-bottom: 0; }
article li::marker { color: var(--soft); }
ul > .task { list-style: none; }
ul > .task > input, ul > .task > p > input { width: 1em; height: 1em; margin: 0 .25em 0 -1.5em; vertical-align: .05em; }
.task input { appearance: none; display: inline-grid; place-content: center; width: 1em; height: 1em; border: 1.5px solid var(--soft); border-radius: .2em; print-color-adjust: exact; }
.task input:checked { border-color: var(--link); background: var(--link); }
.task input::after { content: ""; width: .32em; height: .6em; margin-top: -.12em; border: solid transparent; border-width: 0 2px 2px 0; rotate: 45deg; }
.task input:checked::after { border-color: var(--paper); }
summary { cursor: pointer; }
blockquote { margin: 1.25rem 0; padding: 0 1rem; border-left: 3px solid var(--rule); color: var(--soft); }
hr { margin: 2rem 0; border: 0; border-top: 1px solid var(--rule); }
img { max-width: 100%; height: auto; }
sup, sub { line-height: 0; }
.absent { padding: .1em .5em; border: 1px dashed var(--rule); border-radius: .3rem; font-size: .9em; color: var(--soft); }

table { display: block; max-width: 100%; margin: 1.25rem 0; overflow-x: auto; border-collapse: collapse; font-size: .94em; line-height: 1.55; font-variant-numeric: tabular-nums; }
th, td { padding: .5rem .9rem; border: 1px solid var(--rule); vertical-align: top; }
th { background: var(--tint); }
th:not([align]) { text-align: left; }

code, kbd, samp, pre { font-family: ui-monospace, "SF Mono", Menlo, Consolas, D2Coding, "DejaVu Sans Mono", "Noto Sans Mono CJK KR", monospace; }
code, kbd { padding: .12em .35em; border-radius: .3rem; font-size: .86em; background: color-mix(in srgb, var(--soft) 13%, transparent); }
kbd { border: 1px solid var(--rule); border-bottom-width: 2px; }
pre { margin: 1.1rem 0; padding: .9rem 1rem; overflow-x: auto; border-radius: .5rem; background: var(--tint); font-size: .85em; line-height: 1.6; tab-size: 4; }
pre code { padding: 0; font-size: 1em; background: none; }
${code('comment, quote, meta')} { color: var(--soft); }
${code('keyword, deletion, selector-tag, doctag')} { color: var(--red); }
${code('string, regexp, addition, name')} { color: var(--green); }
${code('number, literal, attr, attribute, variable, symbol, bullet')} { color: var(--link); }
${code('title, section, selector-class, selector-id')} { color: var(--purple); }
${code('built_in, type')} { color: var(--amber); }
picture.diagram { display: block; margin: 1.5rem 0; overflow-x: auto; text-align: center; }
pre[data-problem]::after { content: attr(data-problem); display: block; margin-top: .5rem; color: var(--red); white-space: normal; }

article [data-callout] { margin: 1.25rem 0; padding: .75rem 1.1rem; border-left: 3px solid var(--tone); border-radius: 0 .5rem .5rem 0; background: color-mix(in srgb, var(--tone) 8%, transparent); }
[data-callout] { --tone: var(--link); }
${kinds('tip, hint, success, check, done')} { --tone: var(--green); }
${kinds('warning, attention, question, help, faq')} { --tone: var(--amber); }
${kinds('caution, danger, error, failure, fail, missing, bug')} { --tone: var(--red); }
${kinds('important, example')} { --tone: var(--purple); }
${kinds('quote, cite')} { --tone: var(--soft); }
[data-callout] > :first-child { font-weight: 700; color: var(--tone); }
article :is([data-callout], .embed, blockquote) > :last-child { margin-bottom: 0; }
.embed { margin: 1.25rem 0; padding: .8rem 1.1rem; border: 1px solid var(--rule); border-radius: .5rem; }
.embed > header { margin-bottom: .4rem; font-size: .9rem; font-weight: 600; }
.embed > header small { margin-left: .4rem; font-weight: 400; color: var(--soft); }
.embed > header + * { margin-top: 0; }
.footnotes { font-size: .875em; color: var(--soft); }
.footnotes p { margin-bottom: .3em; }
.footnotes-sep { width: 6rem; margin: 2.5rem 0 1rem; }
.footnote-ref a, .footnote-backref { text-decoration: none; }
.footnote-item:target { color: var(--ink); }

@media print {
  pre { border: 1px solid var(--rule); white-space: pre-wrap; overflow-wrap: anywhere; }
  table { display: table; }
  .diagram img { min-width: 0 !important; }
  td { overflow-wrap: anywhere; }
  tr, img, pre, [data-callout] { break-inside: avoid; }
  details::details-content { content-visibility: visible; }
}
`;
