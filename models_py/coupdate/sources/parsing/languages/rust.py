"""Rust."""

from dataclasses import replace

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.documents import TOML
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.rules import Rules

_IMPORTS = Spelling(
    (
        (r"//.*|\s+as\s+\w+", ""),
        (r"^(?:pub(?:\([^)]*\))?\s+)?mod\s+(?:r#)?(\w+)\s*;", r"=\1"),
        (r"\s|r#|\*", ""),
        (r"::", "/"),
        (r"\bsuper\b", ".."),
        (r"\bself\b", "."),
    ),
    (
        Rule(r'"(.+)"', "folder", has_extension=True),
        Rule(r"=(.+)", "module"),
        # The modules of a crate's root file, such as tests/a.rs, lie beside it.
        Rule(r"=(.+)", "folder"),
        Rule(r"crate/(.*)", "root", may_drop=8, must_keep=0),
        Rule(r"(\..*)", "module", may_drop=8, must_keep=0),
        Rule(r"(?!crate/)(\w.*)", "module", may_drop=8),
        Rule(r"(?!crate/|std/|core/|alloc/)/?(\w.*)", "package", may_drop=8),
        # Before the 2018 edition, every path started at the crate's root.
        Rule(r"(?!crate/|std/|core/|alloc/)/?(\w.*)", "root", may_drop=8),
    ),
)
_RULES = Rules(
    checks_types=True,
    scope="file",
    root_files=("lib.rs", "main.rs"),
    source_folder="src",
    has_globals=True,
    built_in="TryFrom TryInto FromIterator Future IntoFuture size_of size_of_val align_of drop matches Result Option "
    "Box Vec String ToString ToOwned Default Iterator IntoIterator Into From Clone Send Debug Hash Ord PartialOrd Eq "
    "PartialEq Drop Sync Unpin Fn vec format println u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64 str char std "
    "core test thread_local",
    supplied="align_of_val",
    private=r"^(?:pub\(\w+\) |async |unsafe |const )*(?:fn|const|static|struct|enum) \n[^_]",
    passes_on=r"(?m)^\s*(?:pub\S* )?mod \w+;",
    used_unnamed=r"\b(?:trait|dyn) {name}|\bimpl\b.*{name}.* for |\bimpl {name}[<>,)]|\b[A-Z]: {name}|{name}(?<=Ext)",
    imports_names=True,
    fields_are_never_called=True,
    imports_all=r"::\*|\binclude!",
    offering_import="pub",
    implied_import=r"(?:use|extern crate) {name}(?:;|::\{\s*self\b)",
    standard_members="get_ref get_mut into_inner as_ref as_mut as_str as_bytes as_slice as_ptr as_path is_empty "
    "is_some is_none is_ok to_string to_owned to_vec into_iter iter_mut map_err and_then unwrap_or "
    "starts_with ends_with contains_key write_all write_str read_to_end read_to_string file_name is_dir is_file",
    module_joints=("::",),
    own_modules=("crate", "super", "self"),
    bare_members="capitalised",
    must_override=True,
    macros_hold_code=True,
)

LANGUAGES = (
    Language(
        "rust",
        ".rs",
        "rust",
        grammar="tree_sitter_rust:language",
        queries=("rust",),
        imports=_IMPORTS,
        module=r"(.*?)((?:/mod|/lib|/main)?\.rs)",
        # A macro around items, as in `cfg_rt! { mod a; }`, would hide them in a list of tokens.
        rewrite=(
            rb"(?m)^[ \t]*\w+! \{(?=\s*(?:#!?\[|//|(?:pub|mod|use|fn|impl|struct|enum|trait|unsafe)\b))",
            b"extern {",
        ),
        rules=_RULES,
        nodes=Nodes(
            imports=("use_declaration", "extern_crate_declaration"),
            namespaces=("mod_item",),
            types=("struct_item", "enum_item", "union_item", "trait_item", "impl_item"),
            member_names=("field_identifier",),
            binders=PATTERNS_BIND,
        ),
    ),
    replace(
        TOML,
        name="cargo",
        files="cargo.toml",
        family="rust",
        package=r'(?m)^\[package\](?:.*\n){1,40}?name *= *"([^"]+)"',
    ),
)
