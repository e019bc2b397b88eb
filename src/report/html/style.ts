export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --ink: #1b2029; --soft: #566070; --line: #dadfe6; --link: #0b57c2;
  --good: #116932; --good-wash: #e3f5e8; --bad: #b01c27; --bad-wash: #fdeaea;
  --doubt: #7d5100; --doubt-wash: #fdf2d3; --quiet-wash: #eef0f4;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --card: #191d25; --ink: #e7eaf0; --soft: #a3adbd; --line: #313846; --link: #85b8ff;
    --good: #72dc95; --good-wash: #15301f; --bad: #ff9a9a; --bad-wash: #3b1a1e;
    --doubt: #f3c75f; --doubt-wash: #352a10; --quiet-wash: #242a35;
  }
}
.good { --tone: var(--good); --wash: var(--good-wash); }
.bad { --tone: var(--bad); --wash: var(--bad-wash); }
.doubt { --tone: var(--doubt); --wash: var(--doubt-wash); }
.quiet { --tone: var(--soft); --wash: var(--quiet-wash); }
* { box-sizing: border-box; }
body {
  max-width: 68rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1, h2, h3, p, pre, dl, dd, figure { margin: 0; }
h1 { font-size: 2.1rem; line-height: 1.2; letter-spacing: .02em; color: var(--tone); }
h2 { font-size: 1.2rem; margin-top: 2.25rem; }
h3 { font-size: 1rem; }
h2 + p { margin-bottom: .7rem; }
a { color: var(--link); }
:focus-visible { outline: 3px solid var(--link); outline-offset: 2px; }
:target { scroll-margin-top: 6rem; }
code, pre { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { white-space: pre-wrap; padding: .45rem .65rem; border-radius: 6px; background: var(--quiet-wash); }
pre.command { user-select: all; }
small, .soft, dt, th, figcaption { color: var(--soft); }
small { display: block; font-size: 13px; }
header { padding: 1.3rem 1.5rem; border-radius: 10px; border-left: 6px solid var(--tone); background: var(--wash); }
header, article, .body { display: grid; grid-template-columns: minmax(0, 1fr); gap: .6rem; }
.reason { font-size: 1.15rem; }
nav { display: flex; flex-wrap: wrap; gap: .3rem 1.3rem; margin-top: 1rem; padding: 0 .2rem; }
.card { margin-top: .7rem; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
article.card, dl.card { padding: 1rem 1.2rem; }
article.card { border-left: 4px solid var(--tone); }
.badge {
  display: inline-block; padding: .05rem .55rem; border-radius: 1rem; font-size: 13px; font-weight: 600;
  white-space: nowrap; color: var(--tone); background: var(--wash);
}
dl { display: grid; grid-template-columns: 8.5rem minmax(0, 1fr); gap: .4rem 1rem; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .55rem .8rem; text-align: left; vertical-align: top; }
th { font-size: 13px; white-space: nowrap; }
td { border-top: 1px solid var(--line); }
td:first-child:has(> .badge), .narrow { width: 1%; white-space: nowrap; }
#faults td:first-child { width: 50%; }
#rules td:nth-child(2) { width: 38%; }
#assertions td + td { width: 45%; }
tr.bad > td, tr.doubt > td { background: color-mix(in srgb, var(--wash) 45%, transparent); }
ol { margin: 0; padding-left: 1.4rem; }
.added { background: var(--good-wash); }
.removed { background: var(--bad-wash); }
pre > span { display: block; }
.patch { overflow: hidden; }
.patch h3, .patch > p { padding: .55rem .8rem; }
.patch table { table-layout: fixed; }
.patch th:first-child { width: 4.2rem; }
.patch th:last-child { width: 38%; }
.patch td { padding: .1rem .8rem; border: 0; }
.patch tbody { border-top: 1px solid var(--line); }
.patch td:first-child { color: var(--soft); text-align: right; white-space: pre; padding-right: 0; }
.patch td > code { white-space: pre-wrap; }
.patch td:last-child { background: var(--card); border-left: 1px solid var(--line); font-size: 13px; }
.obligation { display: grid; grid-template-columns: minmax(0, 1fr); gap: .15rem; padding-bottom: .25rem; }
summary { padding: .55rem .9rem; cursor: pointer; }
details details { border-top: 1px solid var(--line); }
details details > summary { padding-left: 1.8rem; }
.body { padding: .2rem 1.2rem 1rem 2.8rem; }
.body th, .body td { padding: .25rem .8rem .25rem 0; }
img { display: block; max-width: min(100%, 40rem); border: 1px solid var(--line); border-radius: 6px; }
figcaption { margin-top: .3rem; font-size: 13px; }
@media (max-width: 40rem) {
  dl { grid-template-columns: minmax(0, 1fr); gap: 0; }
  dd { margin-bottom: .5rem; }
  th, td { padding: .45rem .4rem; }
  th, .badge { white-space: normal; overflow-wrap: normal; }
  .body { padding-left: 1rem; }
  #rules thead { display: none; }
  #rules td { display: block; width: auto; border: 0; padding: .25rem .8rem; }
  #rules tr + tr { border-top: 1px solid var(--line); }
  #faults td:first-child { width: 38%; }
}
`;
