"""JavaScript and TypeScript, also inside Vue and Svelte files, and the manifests that say where imports lead."""

from dataclasses import replace

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.documents import JSON
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language, run_by
from coupdate.sources.parsing.languages.lines import ENTRIES, KEY, LOOK_UPS, Lines
from coupdate.sources.parsing.languages.rules import Rules

# TypeScript imports a.ts as "./a.js".
_ENDING = r"(?:/index)?(?:\.[cm]?jsx?)?"
_RULES = Rules(
    scope="file",
    source_folder="src",
    has_globals=True,
    built_in="URL URLSearchParams Buffer Promise fetch process crypto performance console React Map Set JSX "
    "AbortController TextEncoder TextDecoder Request Response Headers FormData Blob File Event Symbol WebSocket "
    "describe it test expect beforeEach afterEach jest vi structuredClone setTimeout setInterval "
    "setImmediate clearTimeout clearInterval clearImmediate queueMicrotask requestAnimationFrame cancelAnimationFrame "
    "requestIdleCallback getComputedStyle matchMedia localStorage sessionStorage globalThis parseInt parseFloat isNaN "
    "ReadableStream WritableStream TransformStream AbortSignal EventTarget MessageChannel DOMException "
    "isFinite encodeURI decodeURI encodeURIComponent decodeURIComponent beforeAll afterAll "
    "Iterator AsyncIterator WeakMap WeakSet WeakRef FinalizationRegistry Reflect Proxy BigInt Intl Temporal "
    "AggregateError SuppressedError Disposable AsyncDisposable DisposableStack AsyncDisposableStack",
    supplied="addEventListener removeEventListener dispatchEvent postMessage importScripts reportError indexedDB "
    "createImageBitmap cancelIdleCallback getSelection customElements devicePixelRatio innerWidth innerHeight "
    "outerWidth outerHeight scrollTo scrollBy scrollX scrollY visualViewport isSecureContext speechSynthesis",
    standard_members="toString valueOf toJSON forEach indexOf findIndex startsWith endsWith toLowerCase toUpperCase "
    "getTime addEventListener removeEventListener removeListener setHeader getHeader statusCode getAttribute",
    has_default_imports=True,
    imports_all=r"import\s+\*|export \* from",
    offering_import="export",
    offers_all=r"""\bexport (?:type )?\* from ["']([^"']+)""",
    exported=r"(?m)^export (?!default)(?:\w+\*? )+?(\w+)\s*(?:[(<=:{]|extends|implements)",
    is_untyped=True,
    capitals_are_types=True,
    constructors=("constructor",),
)
_LENIENT = _RULES._replace(may_omit_arguments=True, may_add_arguments=True)
_JAVASCRIPT = Language(
    "javascript",
    ".js .jsx .mjs .cjs",
    "javascript",
    grammar="tree_sitter_javascript:language",
    queries=("ecmascript", "javascript"),
    imports=Spelling(
        ((r"[\"']|\?.*", ""),),
        (
            Rule(r"(\..*\.\w+)", "folder", has_extension=True),
            Rule(rf"(\..*?){_ENDING}", "folder"),
            Rule(r"([^./].*\.\w+)", "aliased", has_extension=True),
            Rule(rf"([^./].*?){_ENDING}", "aliased"),
            Rule(rf"([\w@].*?){_ENDING}", "package"),
            # "@/a", "~/a", "$lib/a", "/a" and "a/b" start at a folder that the bundler's settings name.
            Rule(r"(?:[@~]/|\$(?=lib/))(.+\.(?:vue|svelte))", "search", has_extension=True),
            Rule(rf"(?:[@~]?/|\$(?=lib/)|(?=[\w-]+/))(.+?){_ENDING}", "search"),
        ),
    ),
    dialect_of=run_by("node"),
    module=r"(.*?)((?:/index)?(?:\.d)?\.\w+)",
    rules=_LENIENT,
    nodes=Nodes(
        imports=("import_statement",),
        loaders=("require", "import"),
        namespaces=("internal_module", "module"),
        types=("class_declaration", "abstract_class_declaration", "class", "interface_declaration", "enum_declaration"),
        bases=("class_heritage", "extends_type_clause"),
        bodies=("class_body",),
        member_names=("property_identifier", "private_property_identifier"),
        binders=PATTERNS_BIND,
    ),
    lines=Lines(entries=(*ENTRIES, rf"(?:^|[{{,])\s*{KEY}\s*:(?!:)"), look_ups=(*LOOK_UPS, rf"\bprocess\.env\.{KEY}")),
)
_TYPESCRIPT = replace(
    _JAVASCRIPT,
    name="typescript",
    files=".ts .mts .cts",
    grammar="tree_sitter_typescript:language_typescript",
    queries=("ecmascript", "typescript"),
    dialect_of=("", ""),
    rules=_RULES._replace(checks_types=True, type_files=(".d.ts", ".d.mts", ".d.cts")),
)
_TSX = replace(_TYPESCRIPT, name="tsx", files=".tsx", grammar="tree_sitter_typescript:language_tsx")
_COMPONENT = replace(_JAVASCRIPT, name="component", files=".vue .svelte", dialect_of=("", ""), embedded="components")
_SCRIPT_IN = r"(?s)<script\b.{{0,300}}?\blang=[\"']?{}\b"

LANGUAGES = (
    _JAVASCRIPT,
    _TYPESCRIPT,
    _TSX,
    _COMPONENT,
    *(
        replace(
            one,
            name=f"{lang}-component",
            files="",
            dialect_of=("component", _SCRIPT_IN.format(lang)),
            embedded="components",
        )
        for lang, one in (("ts", _TYPESCRIPT), ("tsx", _TSX))
    ),
    replace(JSON, name="npm", files="package.json", family="javascript", package=r'"name"\s*:\s*"([^"]+)"'),
    replace(
        JSON, name="tsconfig", files="", file_pattern=r"[tj]sconfig\b.*\.json", family="javascript", aliases="tsconfig"
    ),
)
