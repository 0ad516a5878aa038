"""What a grammar calls the constructs around a name, beyond what the language's query captures."""

from typing import NamedTuple


class Nodes(NamedTuple):
    imports: tuple[str, ...] = ()
    # Routines whose call is an import.
    loaders: tuple[str, ...] = ()
    # Definitions that hold members, the children that list their bases, and a pattern for bases named in the body.
    types: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    mixins: str = ""
    # A type may get members from elsewhere even if it names no base.
    types_are_open: bool = False
    # Nodes with a field `name` that hold definitions, and are none themselves.
    namespaces: tuple[str, ...] = ()
    # The body of a type. Under anything but `types` or `companions`, it is that of an anonymous class.
    bodies: tuple[str, ...] = ()
    companions: tuple[str, ...] = ()
    # Nodes that lie between a definition and its name.
    long_names: tuple[str, ...] = ()
    # Nodes that can only name a member.
    member_names: tuple[str, ...] = ()
    # Nodes of variables, where those have names apart from routines.
    variables: tuple[str, ...] = ()
    # Nodes that hold a whole name, even one with marks such as `?` or `-`.
    marked_names: tuple[str, ...] = ()
    # Nodes that are strings, unless the query captures them as a name.
    words: tuple[str, ...] = ()
    # Matches the parents under which an identifier gets a value, in the ways that the query leaves out.
    # Without it the query is taken to tell all: each local, each label, and each string that defines a name.
    binders: str = ""


PATTERNS_BIND = "pattern|parameter|let_condition|instanceof|except_clause"


class Calling(NamedTuple):
    """How to read parameters and arguments, where the grammar has no fields `parameters` and `arguments` for them.

    The patterns are tried at the start of one parameter's or one argument's text.
    """

    # Nodes that hold the parameters. Without any, brackets that follow the name do.
    parameters: tuple[str, ...] = ()
    # A routine whose name no list follows takes nothing. Otherwise it is not called as a routine is.
    list_is_optional: bool = False
    # Its group is the name by which a call may pass the parameter.
    name: str = r"(\w+)"
    only_by_name: str = ""
    optional: str = ""  # in another way than with `=`
    rest: str = ""
    any_name: str = ""
    # Neither a parameter nor an argument that counts.
    aside: str = ""
    # The parameters are not listed, but read in the body. The group is the number of one that is needed.
    numbered: str = ""
    # Matches a routine that may take other arguments than it shows, and a file whose classes may.
    irregular: str = ""
    other_constructors: str = ""

    # Nodes that hold the arguments, and blocks that follow them as further ones.
    arguments: tuple[str, ...] = ()
    trailing: tuple[str, ...] = ()
    # Those blocks follow the node of the whole call, and not its arguments.
    blocks_follow_call: bool = False
    # Nodes that name a routine without calling it or listing its parameters.
    made_names: tuple[str, ...] = ()
    # Nodes that may stand between the name and its arguments, or around those.
    skipped: tuple[str, ...] = ()
    wrappers: tuple[str, ...] = ()
    # Parents under which a name without arguments is still a call. Their other children are the arguments.
    commands: tuple[str, ...] = ()
    # A name that nothing follows is a call without arguments.
    name_is_call: bool = False
    # The method of a class that makes an object.
    maker: str = ""
    # Its group is the name that an argument is given.
    label: str = ""
    # Named arguments become one positional argument for a routine that names none.
    labels_collapse: bool = False
    # An argument that stands for any number of them.
    spread: str = ""
