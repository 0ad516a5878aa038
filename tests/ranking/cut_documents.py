"""As `cut_projects`, for code inside other files, for aliases and re-exports, and for links in documents."""

import json

CELLS = [
    {"cell_type": "markdown", "source": ["# Trial\n"]},
    {
        "cell_type": "code",
        "source": ["%matplotlib inline\n", "from fits import fit_curve\n", "def plot_all(a):\n", " pass"],
    },
    {"cell_type": "code", "source": 'x = "a"\nfit_curve(x)\n'},
    {"cell_type": "code", "source": ["plot_all(1)"]},
]
PROJECTS = {
    "nb/fits.py": "def fit_curve(points):\n    pass\n",
    "nb/trial.ipynb": json.dumps({"cells": CELLS}, indent=1),
    "ui/tsconfig.base.json": '{"compilerOptions": {\n// shared\n"paths": {"#kit/*": ["kit/*"],}}}',
    "ui/app/tsconfig.json": '{"extends": "../tsconfig.base.json"}',
    "ui/tsconfig.shared.json": '{"compilerOptions": {"paths": {"@/*": ["${configDir}/parts/*"]}}}',
    "ui/shop/tsconfig.json": '{"extends": "../tsconfig.shared.json"}',
    "ui/shop/parts/till.ts": "export const total = 1;\n",
    "ui/shop/page.ts": "import { total } from '@/till';\n",
    "ui/kit/dates.ts": "export function render(day: Date) {}\nexport const FIRST_DAY = 1;\n",
    "ui/kit/all.ts": "export * from './dates';\n",
    "ui/other.ts": "export function render() {}\n",
    "ui/app/NameTag.vue": "<template><p/></template>\n",
    "ui/app/Page.vue": """<template>
  <name-tag v-for="row in rows" :title="pageTitle" />
  {{ pageTitle.trim() }}
</template>
<script setup lang="ts">
import { render } from '#kit/dates';
import NameTag from './NameTag.vue';
const pageTitle: string = render(now);
</script>
""",
    "ui/app/Clock.svelte": """<script>
  import { render, FIRST_DAY } from '#kit/all';
  let tickCount = FIRST_DAY;
</script>
{#if tickCount > FIRST_DAY}<b>{render()}</b>{/if}
""",
    "book/start.md": """# Start
See [flags](use.md#the---fast-flag), [again](./use.md#notes-1)
and [below](#start). `[no link](use.md#the---fast-flag)`
""",
    "book/use.md": "# Use\n## The `--fast` flag\n## Notes\n## Notes\n[up](#use)\n",
    "book/intro.rst": "Getting around\n==============\n\nSee `Getting around`_.\n",
    "book/api.yaml": "base: &shared\n  a: 1\nmore: *shared\ncomponents:\n  Pet: {}\nuse:\n  $ref: '#/components/Pet'\n",
    "book/shop.json": '{\n"pet": {"$ref": "api.yaml#/components/Pet"}\n}',
}
NOTEBOOK, PAGE, CLOCK = "nb/trial.ipynb", "ui/app/Page.vue", "ui/app/Clock.svelte"

CASES = {
    "notebook: a module's function": ([("nb/fits.py", "fit_curve", "fit_line")], f"{NOTEBOOK}:13 {NOTEBOOK}:20"),
    "notebook: its own function": ([(NOTEBOOK, "def plot_all", "def draw_all")], f"{NOTEBOOK}:25"),
    "notebook: a parameter": ([(NOTEBOOK, "plot_all(a)", "plot_all(a, b)")], f"{NOTEBOOK}:25"),
    "notebook: a module": ([("nb/fits.py", None, "nb/curves.py")], f"{NOTEBOOK}:13"),
    "vue: a name in the template": ([(PAGE, "const pageTitle", "const pageHead")], f"{PAGE}:2 {PAGE}:3"),
    "vue: a component's import": ([(PAGE, "import NameTag from './NameTag.vue';\n", "")], f"{PAGE}:2"),
    "vue: a component's file": ([("ui/app/NameTag.vue", None, "ui/NameTag.vue")], f"{PAGE}:7"),
    "svelte: a name in the template": ([(CLOCK, "let tickCount", "let tickTotal")], f"{CLOCK}:5"),
    "svelte: the template still uses an import": ([(CLOCK, "= FIRST_DAY", "= 0")], ""),
    "an alias and a re-export": (
        [("ui/kit/dates.ts", "render", "show")],
        f"{PAGE}:6 {PAGE}:8 {CLOCK}:2 {CLOCK}:5",
    ),
    "a file behind an alias": ([("ui/kit/dates.ts", None, "ui/kit/days.ts")], f"{PAGE}:6 ui/kit/all.ts:1"),
    "a file behind an alias of each heir": ([("ui/shop/parts/till.ts", None, "ui/shop/pay.ts")], "ui/shop/page.ts:1"),
    "a re-export": ([("ui/kit/all.ts", "export * from './dates';", "export {};")], f"{CLOCK}:2"),
    "an alias": ([("ui/tsconfig.base.json", "#kit", "#parts")], f"{PAGE}:6 {CLOCK}:2"),
    "a heading": ([("book/use.md", "--fast", "--quick")], "book/start.md:2"),
    "one of two equal headings": ([("book/use.md", "## Notes\n", "")], "book/start.md:2"),
    "a heading of the same page": ([("book/use.md", "# Use", "# Usage")], "", "book/use.md:5"),
    "a heading keeps its anchor": ([("book/use.md", "# Use", '<a id="use"></a>\n# Usage')], ""),
    "a heading changes its level": ([("book/use.md", "## The", "### The")], ""),
    "a title": ([("book/intro.rst", "Getting around", "Moving around")], "book/intro.rst:4"),
    "a new dead link": (
        [("book/use.md", "[up]", "[a](gone.md)\n[b](start.md#end)\n[c](start.md#start) [d](https://a.org/b.md) [up]")],
        "",
        "book/use.md:5 book/use.md:6",
    ),
    "a key that is pointed to": ([("book/api.yaml", "Pet:", "Animal:")], "book/api.yaml:7 book/shop.json:2"),
    "an anchor in YAML": ([("book/api.yaml", "&shared", "&common")], "book/api.yaml:3"),
}
