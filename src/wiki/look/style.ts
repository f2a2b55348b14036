/** The wiki around a document: colours, navigation, stamp, contents and lists. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --ink: #1d2229; --soft: #59636e; --paper: #fff; --tint: #f4f6f8; --rule: #dde2e7; --link: #0b5cc4; --marker: #ffe9a3;
  --green: #17753a; --amber: #8f5c00; --red: #c22531; --purple: #7440c9;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --ink: #e1e6eb; --soft: #9ba6b2; --paper: #14171b; --tint: #1e2329; --rule: #333b44; --link: #7db4ff; --marker: #5c4a10;
    --green: #6fd08c; --amber: #e5b454; --red: #ff8f8a; --purple: #c7a4ff;
  }
}
* { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; scroll-padding-top: 1.5rem; }
body {
  margin: 0; color: var(--ink); background: var(--paper); word-break: keep-all; overflow-wrap: break-word;
  font: 1.0625rem/1.65 Pretendard, -apple-system, "Segoe UI", Roboto, "Apple SD Gothic Neo", "Malgun Gothic", "Noto Sans CJK KR", "Noto Sans KR", sans-serif;
}
:lang(ja), :lang(zh) { word-break: normal; font-family: system-ui, sans-serif; }
a[href] { color: var(--link); text-underline-offset: .2em; text-decoration-thickness: 1px; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
button, input { font: inherit; }
button, a.button { padding: .6rem 1.5rem; border: 0; border-radius: .4rem; color: var(--paper); background: var(--link); cursor: pointer; }
a.button { display: inline-block; text-decoration: none; }
mark { border-radius: .15em; color: inherit; background: var(--marker); }
h1 { margin: 0 0 .75rem; font-size: clamp(1.6rem, 5vw, 2.1rem); line-height: 1.25; letter-spacing: -.02em; text-wrap: balance; }

.bar { display: flex; align-items: center; gap: 1rem; min-height: 3.5rem; padding: .5rem max(1.25rem, 50% - 31.5rem); border-bottom: 1px solid var(--rule); font-size: .9rem; white-space: nowrap; }
.bar a[href], .bar button { padding: .4rem 0; color: var(--soft); background: none; text-decoration: none; }
.bar a[href].home { font-size: 1.05rem; font-weight: 700; color: var(--ink); }
.bar .account { max-width: 25vw; overflow: hidden; text-overflow: ellipsis; }
.bar [role=search] { flex: 1; min-width: 0; }
.bar input { width: 100%; max-width: 22rem; padding: .3rem .75rem; border: 1px solid var(--rule); border-radius: .5rem; font-size: 1rem; color: inherit; background: var(--tint); }

main { max-width: 48.5rem; margin: 0 auto; padding: 2.5rem 1.25rem 5rem; }
.side { margin: 0 0 1.5rem; padding: .75rem 1rem; border-radius: .5rem; background: var(--tint); font-size: .875rem; line-height: 1.45; }
.side h2, main > footer h2 { margin: 0 0 .4rem; font-size: .8125rem; color: var(--soft); }
.side ul { max-height: 11rem; margin: 0; padding: 0; overflow-y: auto; list-style: none; }
.side a[href] { display: flex; justify-content: space-between; gap: .75rem; padding: .3rem 0; color: var(--soft); text-decoration: none; overflow-wrap: anywhere; }
.side a small { flex: none; }
.side a[href]:hover, .side a[aria-current] { color: var(--link); }
.side a[aria-current] { font-weight: 600; }
.side .under { padding-left: .9rem; }
@media screen and (min-width: 64rem) {
  main { display: grid; grid-template: auto auto 1fr / minmax(0, 46rem) 14rem; column-gap: 3rem; max-width: 65.5rem; }
  main > * { grid-column: 1; }
  .side { position: sticky; top: 1.5rem; grid-area: 1 / 2 / 4; align-self: start; margin: .5rem 0 0; padding: 0 0 0 1.1rem; border-left: 1px solid var(--rule); border-radius: 0; background: none; }
  .side ul { max-height: calc(100vh - 10rem); }
}

.stamp { display: flex; flex-wrap: wrap; align-items: baseline; gap: .25rem .9rem; margin: 0; font-size: .875rem; color: var(--soft); }
.stamp a[href] { color: inherit; text-decoration: none; }
.stamp a[href].history { text-decoration: underline; }
.stamp > * { min-width: 0; max-width: 100%; }
main > header { margin-bottom: 1.25rem; }
main > header .stamp { margin-bottom: .5rem; padding-bottom: 1.1rem; border-bottom: 1px solid var(--rule); }
.grade { display: inline-block; max-width: 100%; padding: 0 .65rem; border-radius: .8rem; font-weight: 600; color: var(--link); background: color-mix(in srgb, var(--link) 11%, transparent); }
.earlier { padding: .6rem 1rem; border: 1px solid var(--amber); border-radius: .5rem; font-size: .9rem; }
main > footer { margin-top: 3rem; padding-top: 1.25rem; border-top: 1px solid var(--rule); font-size: .9375rem; }
main > footer ul { margin: 0; padding: 0; list-style: none; }
.pages { margin: 0; padding: 0; list-style: none; }
.pages li { padding: .8rem 0; border-bottom: 1px solid var(--rule); }
.pages a[href] { font-weight: 600; color: var(--ink); text-decoration: none; }
.pages a[href]:hover { color: var(--link); }
.pages .stamp { margin-top: .25rem; font-size: .8125rem; }
.snippet { margin: .2rem 0 .4rem; font-size: .9375rem; color: var(--soft); }
.snippet mark { color: var(--ink); }
.paging { display: flex; margin-top: 1.5rem; }
.paging [rel=next] { margin-left: auto; }

@page { margin: 18mm; }
@media print {
  body { font-size: 10.5pt; }
  main { max-width: none; padding: 0; }
  .bar, .side, .paging, .history, main > footer { display: none; }
  .grade { border: 1px solid; }
}
`;
