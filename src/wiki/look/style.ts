export const STYLE = `
:root { color-scheme: light dark; --ink: #1d2229; --soft: #5a6470; --paper: #fff; --tint: #f3f5f7; --rule: #dce1e6; --link: #0b5cc4; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e3e7eb; --soft: #9ba6b2; --paper: #14171b; --tint: #1f242a; --rule: #343c45; --link: #7db4ff; }
}
* { box-sizing: border-box; }
body {
  max-width: 48rem; margin: 0 auto; padding: 0 1.25rem 5rem; color: var(--ink); background: var(--paper);
  font: 1.0625rem/1.75 Pretendard, system-ui, "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", sans-serif;
  word-break: keep-all; overflow-wrap: break-word;
}
nav { display: flex; justify-content: space-between; align-items: center; gap: 1rem; padding: .9rem 0; border-bottom: 1px solid var(--rule); font-size: .9rem; color: var(--soft); }
nav a { font-weight: 600; color: var(--ink); text-decoration: none; }
nav button { margin-left: .75rem; padding: 0; background: none; color: var(--link); }
button { padding: .6rem 1.5rem; border: 0; border-radius: .4rem; font: inherit; color: var(--paper); background: var(--link); cursor: pointer; }
a { color: var(--link); text-underline-offset: .2em; }
h1, h2, h3, h4 { margin: 1.8em 0 .5em; line-height: 1.3; }
h1 { margin-top: 1.3em; font-size: 2rem; letter-spacing: -.02em; }
h2 { font-size: 1.4rem; }
.stamp { display: flex; flex-wrap: wrap; align-items: baseline; gap: .25rem 1rem; margin: 0 0 2rem; font-size: .875rem; color: var(--soft); }
.grade { padding: 0 .6rem; border: 1px solid var(--rule); border-radius: 1rem; background: var(--tint); color: var(--ink); }
.pages { padding: 0; list-style: none; }
.pages li { padding: .75rem 0; border-bottom: 1px solid var(--rule); }
.pages a { font-weight: 600; text-decoration: none; }
.pages .stamp { margin: .2rem 0 0; }
code, kbd { padding: .1em .35em; border-radius: .3rem; background: var(--tint); font: .875em ui-monospace, Menlo, Consolas, monospace; }
pre { padding: 1rem; overflow-x: auto; border-radius: .5rem; background: var(--tint); line-height: 1.5; }
pre code { padding: 0; }
blockquote { margin: 1.25rem 0; padding: 0 1rem; border-left: 3px solid var(--rule); color: var(--soft); }
table { display: block; margin: 1.25rem 0; overflow-x: auto; border-collapse: collapse; }
th, td { padding: .4rem .9rem; border: 1px solid var(--rule); }
th { background: var(--tint); }
th:not([align]) { text-align: left; }
img { max-width: 100%; height: auto; }
hr { margin: 2rem 0; border: 0; border-top: 1px solid var(--rule); }
.absent { padding: .1em .5em; border: 1px dashed var(--rule); border-radius: .3rem; color: var(--soft); }
@media print { nav { display: none; } pre { white-space: pre-wrap; } }
`;
