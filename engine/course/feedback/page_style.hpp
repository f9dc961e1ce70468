// The start of the pages that students get. They have no script, and load nothing.
#pragma once

#include <string_view>

namespace bullpen::course {

/// A Mustache template, up to the body. It needs a value for `page_title`.
constexpr std::string_view student_page_start = R"page(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{{page_title}}</title>
<style>
:root {
  color-scheme: light dark;
  --page: #fbfaf7; --ink: #1d2330; --quiet: #4d5566; --line: #d5d3cb;
  --bar: #1f5fbf; --bad: #b3261e; --bull: #12876a; --cow: #9a7b00;
  font: clamp(16px, 1.6vw, 36px)/1.4 system-ui, sans-serif;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #12151c; --ink: #e8eaf0; --quiet: #aab3c4; --line: #303747;
    --bar: #82b4ff; --bad: #ff958c; --bull: #3fcba4; --cow: #e0c24a;
  }
}
body {
  max-width: 56rem; margin: 0 auto; padding: 1.2rem;
  background: var(--page); color: var(--ink); overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 2rem; line-height: 1.2; }
h2 { margin: 1.4rem 0 0; font-size: 1.1rem; }
p { margin: 0.4rem 0 0.8rem; color: var(--quiet); }
main { overflow-x: auto; }
table { width: 100%; margin-bottom: 0.8rem; border-collapse: collapse; }
th, td {
  padding: 0.3rem 0.6rem; border-bottom: 1px solid var(--line);
  font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap;
}
thead th { color: var(--quiet); font-size: 0.8rem; }
.text { text-align: left; }
svg { display: block; width: 14rem; height: 1.5rem; fill: var(--bar); }
.unsolved { fill: var(--bad); }
.score { color: var(--ink); font-size: 1.6rem; font-weight: 700; }
.lines, pre { white-space: pre-wrap; }
pre { padding: 0.6rem; border: 1px solid var(--line); border-radius: 0.4rem; font-size: 0.85rem; }
.tiles { display: inline-flex; gap: 2px; margin: 1px 0; }
.tiles * {
  min-width: 1.5em; border-radius: 0.2em; color: var(--ink); line-height: 1.5; text-align: center;
  background: var(--page); print-color-adjust: exact; forced-color-adjust: none;
}
.tiles .bull { background: var(--bull); color: var(--page); font-weight: 700; }
.tiles .cow { border-radius: 50%; outline: 2px solid var(--cow); outline-offset: -2px; }
meter { width: 100%; }
@media (max-width: 44rem) {
  body { padding: 0.7rem; }
  table { font-size: 0.75rem; }
  thead th { font-size: 0.65rem; }
  th, td { padding: 0.3rem 0.2rem; white-space: normal; overflow-wrap: normal; }
  tr > :last-child { display: none; }
}
</style>
</head>
)page";

} // namespace bullpen::course
