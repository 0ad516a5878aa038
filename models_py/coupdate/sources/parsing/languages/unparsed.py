"""Code for which there is no grammar here. It is read as text, and a build says so if most of the source is such."""

from coupdate.sources.parsing.languages.language import Language
from coupdate.sources.parsing.languages.rules import Rules

_FILES = {
    "Ada": ".adb .ads",
    "Apex": ".trigger",
    "Clojure": ".clj .cljs .cljc",
    "COBOL": ".cbl .cob .cpy",
    "CoffeeScript": ".coffee",
    "Crystal": ".cr",
    "CUDA": ".cu .cuh",
    "Cython": ".pyx .pxd",
    "D": ".d",
    "Dart": ".dart",
    "Elixir": ".ex .exs",
    "Elm": ".elm",
    "Erlang": ".erl .hrl",
    "F#": ".fs .fsx",
    "Fortran": ".f .for .f90 .f95 .f03",
    "GDScript": ".gd",
    "Gleam": ".gleam",
    "Groovy": ".groovy",
    "Haskell": ".hs .lhs",
    "Haxe": ".hx",
    "Julia": ".jl",
    "Lean": ".lean",
    "Lisp": ".lisp .el .rkt .scm",
    "Lua": ".lua",
    "Nim": ".nim",
    "Nix": ".nix",
    "Objective-C or MATLAB": ".m .mm",
    "OCaml": ".ml .mli",
    "Perl": ".pl .pm",
    "PowerShell": ".ps1 .psm1",
    "R": ".r",
    "Solidity": ".sol",
    "Tcl": ".tcl",
    "Terraform": ".tf",
    "Verilog": ".v .sv",
    "VHDL": ".vhd .vhdl",
    "Vim script": ".vim",
    "Visual Basic": ".vb .bas",
    "Zig": ".zig",
}

LANGUAGES = (
    Language("assembly", ".asm .s", rules=Rules(built_as=".o")),
    *(Language(name, files) for name, files in _FILES.items()),
)
