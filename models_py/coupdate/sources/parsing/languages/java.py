"""Java. Kotlin and Scala are of its family."""

from coupdate.sources.parsing.includes import Rule, Spelling
from coupdate.sources.parsing.languages.grammar import PATTERNS_BIND, Nodes
from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.lines import Lines, Markup
from coupdate.sources.parsing.languages.rules import Rules

_JAVA_LANG = (
    "java javax com org net Appendable AutoCloseable Boolean Byte CharSequence Character Class ClassLoader ClassValue "
    "Cloneable Comparable Deprecated Double Enum Error Exception Float FunctionalInterface InheritableThreadLocal "
    "Integer Iterable Long Math Module ModuleLayer Number Object Override Package Process ProcessBuilder ProcessHandle "
    "Readable Record Runnable Runtime RuntimePermission SafeVarargs ScopedValue SecurityManager Short "
    "StackTraceElement StackWalker StrictMath String StringBuffer StringBuilder SuppressWarnings System Thread "
    "ThreadDeath ThreadGroup ThreadLocal Throwable Void "
)
_JAVA_LANG += " ".join(
    f"{start}{end}"
    for end, starts in {
        "Exception": "Arithmetic ArrayIndexOutOfBounds ArrayStore ClassCast ClassNotFound CloneNotSupported "
        "EnumConstantNotPresent IllegalAccess IllegalArgument IllegalCaller IllegalMonitorState IllegalState "
        "IllegalThreadState IndexOutOfBounds Instantiation Interrupted Match NegativeArraySize NoSuchField "
        "NoSuchMethod NullPointer NumberFormat ReflectiveOperation Runtime Security StringIndexOutOfBounds "
        "TypeNotPresent UnsupportedOperation WrongThread",
        "Error": "AbstractMethod Assertion BootstrapMethod ClassCircularity ClassFormat ExceptionInInitializer "
        "IllegalAccess IncompatibleClassChange Instantiation Internal Linkage NoClassDefFound NoSuchField "
        "NoSuchMethod OutOfMemory StackOverflow Unknown UnsatisfiedLink UnsupportedClassVersion Verify VirtualMachine",
    }.items()
    for start in starts.split()
)

LANGUAGES = (
    Language(
        "java",
        ".java",
        "java",
        grammar="tree_sitter_java:language",
        queries=("java",),
        imports=Spelling(
            ((r"^import\s+(static\s)?|[\s;]", ""), (r"\.", "/")),
            (Rule(r"(.+)/\*", "members"), Rule(r"(.+?)(?:/\*)?", "package", may_drop=2)),
        ),
        rules=Rules(
            checks_types=True,
            standard_members="toString hashCode isEmpty getName getKey getValue getMessage getCause hasNext toArray",
            scope="package",
            package_line=r"package\s+([\w.]+)",
            path_follows_package=True,
            built_in=_JAVA_LANG,
            lists_built_ins=True,
            supplied="var clone equals finalize getClass hashCode notify notifyAll toString wait compareTo name "
            "ordinal valueOf values getDeclaringClass",
            makes_names=r"\blombok\.",
            private=r"\bprivate\b",
            imports_all=r"(?m)^import\b.*\.\*;",
            bare_members="all",
            methods_are_apart=True,
            capitals_are_types=True,
            type_comes_first=True,
            default_access="open",
            has_overloads=True,
        ),
        nodes=Nodes(
            imports=("import_declaration",),
            types=(
                "class_declaration",
                "interface_declaration",
                "enum_declaration",
                "record_declaration",
                "annotation_type_declaration",
            ),
            bases=("superclass", "super_interfaces", "extends_interfaces"),
            bodies=("class_body",),
            binders=PATTERNS_BIND,
        ),
        lines=Lines(import_list=""),
        markup=Markup(reference=r"\{@link(?:plain)? +|@see +"),
    ),
)
