"""How a language finds what a name means. The search for broken lines asks these, and never which language it is."""

from typing import Literal, NamedTuple


class Rules(NamedTuple):
    # Without an import, a file sees the names of only itself, of its package, or of all files.
    scope: Literal["file", "package", "program"] = "program"
    # Finds the package that a file declares.
    package_line: str = ""
    package_is_folder: bool = False
    # A package also sees the names of those above it.
    nests_packages: bool = False
    # A type must lie in the file that its package and name spell.
    path_follows_package: bool = False
    # The file that makes a folder a package, and those that make one the root of a library.
    package_file: str = ""
    root_files: tuple[str, ...] = ()
    # The folder beside a manifest in which import paths start, if it is there.
    source_folder: str = ""
    # No other file sees its names.
    is_never_imported: bool = False
    # Even where files import each other, macros or scripts may share names without an import.
    has_globals: bool = False
    # The names that need no import, which a project may have defined for the sake of older versions.
    built_in: str = ""
    # Names of several words that many of the standard library's types have, so that they tell nothing of a type.
    standard_members: str = ""
    # The built-in names are all: any other bare name must be defined or imported.
    lists_built_ins: bool = False
    # More names that are never called undefined, since some platform, tool or implicit base type has them.
    supplied: str = ""
    # Matches a file that gets names which it does not spell out.
    makes_names: str = ""
    # Matches the text before a definition's name, a line break and the name, if no other library could use it.
    private: str = ""

    # An import gives the words in it a meaning. Otherwise it only loads a file.
    imports_bind: bool = True
    # An import opens a namespace, and is then used by code that does not name it.
    imports_namespaces: bool = False
    # An import's path may end in a name inside the file.
    imports_names: bool = False
    # An import of a bare word never means a library.
    imports_are_own: bool = False
    # An import may take the members of any object, inherited ones too.
    imports_from_values: bool = False
    # An import may choose its own name for what it takes.
    has_default_imports: bool = False
    # Patterns: a file that takes all names of another; the start of an import that offers its names to other files;
    # one that binds the first word of its path; one of `{name}` that the language implies anyway.
    imports_all: str = ""
    offering_import: str = ""
    whole_import: str = ""
    implied_import: str = ""
    # Matches a file whose imports other files may use without saying so.
    passes_on: str = ""
    # Matches a line that shows `{name}` to be something whose import works without being named again.
    used_unnamed: str = ""
    # Matches a file that is asked for the names which it does not define.
    serves_names: str = ""
    # Patterns whose group is the path of a file whose names are all offered on, and a name that is thus offered.
    offers_all: str = ""
    exported: str = ""
    # What may stand between a module and a name in it. None for anything.
    module_joints: tuple[str, ...] | None = None
    # Only a package that a manifest declares may stand there.
    qualifies_by_package: bool = False
    # Words before a joint that mean this library, and those that mean the standard one.
    own_modules: tuple[str, ...] = ()
    standard_modules: tuple[str, ...] = ()
    # A string may name a module and a name in it, with dots.
    names_in_strings: bool = False

    joints: tuple[str, ...] = (".", "::")
    own_object: tuple[str, ...] = ("self", "this", "cls", "Self")
    # A bare name may be a member: anywhere in its type, only outside routines, or only if it has a capital.
    bare_members: Literal["all", "outside routines", "capitalised", "none"] = "none"
    # A bare name may also belong to an object that the code does not name, as in a block that another runs.
    has_hidden_receivers: bool = False
    # A compiler checks types.
    checks_types: bool = False
    # The endings of the files that only tell it the types of other code.
    type_files: tuple[str, ...] = ()
    # Any object may have any member, and an assignment may make one.
    is_untyped: bool = False
    # Even a name of several words is often inherited from a library.
    inherits_unseen: bool = False
    # Matches the name of a method that the language calls, and that any base may supply.
    special_method: str = ""
    # A routine that is defined inside another is not local to it.
    routines_are_global: bool = False
    # A definition such as `a.name` is not a member of `a`.
    qualified_definitions_are_free: bool = False
    # A method and a variable may have the same name.
    methods_are_apart: bool = False
    # `a.b()` always means a method, even where a field holds a routine.
    fields_are_never_called: bool = False
    # A capitalised word before a dot is a type.
    capitals_are_types: bool = False
    # A variable is declared as `Type name`, so that the type can be trusted.
    type_comes_first: bool = False
    # Who sees a member that does not say.
    default_access: Literal["open", "private", "unknown"] = "unknown"
    # Matches a name, as it is spelled, that may be read although nothing sets it.
    may_be_unset: str = ""
    # Matches a string, as it is spelled, with which a library may define a method.
    defining_string: str = ""
    # Matches a definition's line, after the one above it, if it is only for where the platform lacks the name.
    polyfill: str = ""
    # Any file may open a type again, even a library's, and seem to define it.
    reopens_types: bool = False
    # A method of a trait must exist in the trait.
    must_override: bool = False
    # A method does not say that it implements one of an interface.
    overrides_are_unmarked: bool = False
    # The arguments of a macro are ordinary code, although the parser sees only tokens.
    macros_hold_code: bool = False
    # The extensions of the files through which others share names.
    # A prototype may stand alone, and `static` hides a name.
    headers: tuple[str, ...] = ()
    has_prototypes: bool = False
    lacks_classes: bool = False
    # Its files may be migrations, which use names that were right when they ran.
    keeps_history: bool = False
    # Looking up a key that is absent is an error.
    absent_key_fails: bool = False

    has_overloads: bool = False
    names_arguments: bool = False
    # A call may pass too few, or too many.
    may_omit_arguments: bool = False
    may_add_arguments: bool = False
    # `*` and `**` mark parameters, and a method's first one is its object.
    has_starred_parameters: bool = False
    # One call may give all the arguments of another.
    has_multiple_results: bool = False
    # What a constructor is called, if not as its class, and how an heir calls it.
    constructors: tuple[str, ...] = ()
    super_call: str = "super"
    # The extension of what a build makes of a file.
    built_as: str = ""
