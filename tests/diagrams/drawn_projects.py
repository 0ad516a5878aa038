"""Small projects with a diagram each, a change to their code, and what that leaves out of date."""

from typing import NamedTuple


class Case(NamedTuple):
    diagram: str  # Mermaid, with `;;` for a line's end
    before: dict
    after: dict  # each path's new text, a pair (old, new) to replace in it, or None to delete it
    lost: str = ""  # such as `Player.jump>leap Player.run`
    gained: str = ""
    verdict: str = ""  # if the findings do not tell it

    def files(self, folder):
        script = "classDiagram\n" + self.diagram.replace(";;", "\n")
        return {f"{folder}/{path}": text for path, text in (self.before | {"classes.mmd": script}).items()}

    def edits(self, folder):
        return {
            f"{folder}/{path}": self.before[path].replace(*new) if isinstance(new, tuple) else new
            for path, new in self.after.items()
        }


def python(name, *methods, base="", fields=()):
    start = "".join(f"        self.{field} = {len(field)}\n" for field in fields) or "        pass\n"
    bodies = (
        f"\n    def {one}(self):\n        print({len(one)}, '{one[::-1]}')\n        return {ord(one[-1])}\n"
        for one in methods
    )
    return f"class {name}{f'({base})' * bool(base)}:\n    def __init__(self):\n{start}{''.join(bodies)}"


def java(head, *members):
    return f"public {head} {{\n" + "".join(f"    {member}\n" for member in members) + "}\n"


def box(name, members):
    return f"class {name} {{;;{members.replace(', ', ';;')};;}};;"


GUEST = "private int room;", "int getAge() { return 0; }"
CASES = {
    "a renamed method": Case(
        box("Player", "+jump(), +run(), +health"),
        {"player.py": python("Player", "jump", "run", fields=["health"])},
        {"player.py": ("def jump", "def leap")},
        "Player.jump>leap",
    ),
    "a removed field, in another spelling": Case(
        box("Wallet", "-coinCount : int, -owner : str, +payOut()"),
        {"wallet.py": python("Wallet", "pay_out", fields=["_coin_count", "owner"])},
        {"wallet.py": ("        self._coin_count = 11\n", "")},
        "Wallet.coinCount",
    ),
    "a renamed class": Case(
        box("Basket", "+add(), +clear(), +total()"),
        {"basket.py": python("Basket", "add", "clear", "total")},
        {"basket.py": ("Basket", "Trolley")},
        "Basket>Trolley",
    ),
    "a removed class among bare names": Case(
        "Engine <|-- Diesel;;Engine <|-- Steam",
        {"engine.py": python("Engine"), "diesel.py": python("Diesel"), "steam.py": python("Steam", "boil")},
        {"steam.py": None},
        "Steam",
    ),
    "a member that its base loses": Case(
        box("Tulip", "+bloom(), +wilt()"),
        {"flower.py": python("Flower", "bloom"), "tulip.py": python("Tulip", "wilt", base="Flower")},
        {"flower.py": ("def bloom", "def blossom")},
        "Tulip.bloom>blossom",
    ),
    "gained methods": Case(
        box("Order", "+pay(), +ship()"),
        {"order.py": python("Order", "pay", "ship", "_log")},
        {
            "order.py": python(
                "Order", "pay", "ship", "_log", "_check", "cancel", "refund", "split", "hold", fields=["n"]
            )
        },
        gained="`Order` has gained four methods: `cancel`, `hold`, `refund`, `split`",
    ),
    "a partial box gains nothing": Case(
        box("Ledger", "+post()") + box("Journal", "+write(), ..."),
        {"ledger.py": python("Ledger", "post", "close"), "journal.py": python("Journal", "write")},
        {"ledger.py": python("Ledger", "post", "close", "audit"), "journal.py": python("Journal", "write", "read")},
    ),
    "a plan that comes true": Case(
        box("Rocket", "+fuel(), +launch(), +land(), +orbit()"),
        {"rocket.py": python("Rocket", "fuel", "launch")},
        {"rocket.py": python("Rocket", "fuel", "launch", "land")},
    ),
    "a method that moves up to a base": Case(
        box("Robin", "+sing(), +fly()"),
        {"bird.py": python("Bird"), "robin.py": python("Robin", "sing", "fly", base="Bird")},
        {"bird.py": python("Bird", "fly"), "robin.py": python("Robin", "sing", base="Bird")},
    ),
    "an override of a library's method": Case(
        box("Canvas", "+paint(), +zoom(), +toString(), +Canvas()"),
        {
            "Canvas.java": java(
                "class Canvas extends JPanel",
                "Canvas() {}",
                "@Override public void paint() {}",
                'public String toString() { return ""; }',
                "void zoom() {}",
            )
        },
        {"Canvas.java": java("class Canvas extends JPanel", "void zoom() {}")},
    ),
    "one of two overloads": Case(
        box("Printer~T~", "+feed(int) void, +feed(List~T~) void, +stop()"),
        {
            "Printer.java": java(
                "class Printer<T>", "void feed(int n) {}", "void feed(List<T> all) {}", "void stop() {}"
            )
        },
        {"Printer.java": ("    void feed(int n) {}\n", "")},
    ),
    "a getter that is now generated": Case(
        box("Account", "-String iban, +getIban() String"),
        {"Account.java": java("class Account", "private String iban;", "String getIban() { return iban; }")},
        {"Account.java": java("class Account", "@Getter private String iban;")},
    ),
    "a renamed getter": Case(
        box("Ticket", "-int seat, +getSeat() int"),
        {"Ticket.java": java("class Ticket", "private int seat;", "int getSeat() { return seat; }")},
        {"Ticket.java": ("getSeat", "getSeatNumber")},
        "Ticket.getSeat>getSeatNumber",
    ),
    "a private field is not its getter, nor its setter": Case(
        box("Guest", "-int age, -int room, +getAge() int, +setRoom(int)"),
        {"Guest.java": java("class Guest", *GUEST, "private int age;", "void setRoom(int n) { room = n; }")},
        {"Guest.java": java("class Guest", *GUEST)},
        "Guest.age Guest.setRoom",
    ),
    "a property whose field goes": Case(
        box("Host", "age : int, room : int"),
        {"Host.java": java("class Host", *GUEST, "private int age;")},
        {"Host.java": java("class Host", *GUEST)},
    ),
    "an interface": Case(
        box("Shelf", "+put(), +take()"),
        {"Shelf.java": java("interface Shelf", "void put();", "void take();")},
        {"Shelf.java": ("    void take();\n", "")},
        "Shelf.take",
    ),
    "a gained field that an arrow may show": Case(
        box("Team", "-String motto") + box("Coach", "-int wins") + "Team -- Coach",
        {"Team.java": java("class Team", "private String motto;"), "Coach.java": java("class Coach", "int wins;")},
        {"Team.java": java("class Team", "private String motto;", "private List<Coach> staff;", "private int rank;")},
        gained="`Team` has gained one field: `rank`",
    ),
    "a class that becomes a record": Case(
        box("Pixel", "-int red, -int blue"),
        {"Pixel.java": java("class Pixel", "private int red;", "private int blue;")},
        {"Pixel.java": "public record Pixel(int red, int blue) {}\n"},
    ),
    "a field that becomes a property": Case(
        box("Oven", "+heat, +bake()"),
        {"oven.py": python("Oven", "bake", fields=["heat"])},
        {"oven.py": python("Oven", "bake") + "\n    @property\n    def heat(self):\n        return 4\n"},
    ),
    "only the spelling changes": Case(
        box("Clock", "+tickOnce(), +reset()"),
        {"clock.py": python("Clock", "tickOnce", "reset")},
        {"clock.py": ("def tickOnce", "def tick_once")},
    ),
    "a class that moves to another file": Case(
        box("Crate", "+pack(), +unpack()"),
        {"all.py": python("Crate", "pack", "unpack") + python("Pallet", "lift")},
        {"all.py": python("Pallet", "lift"), "crate.py": python("Crate", "pack", "unpack")},
    ),
    "its namesake changes": Case(
        box("Node", "+left(), +right(), +visit()"),
        {"tree.py": python("Node", "left", "right", "visit"), "net.py": python("Node", "ping", "visit")},
        {"net.py": python("Node", "ping", "reboot")},
    ),
    "its namesake keeps the member": Case(
        box("Token", "+kind(), +span(), +text()"),
        {"lexer.py": python("Token", "kind", "span", "text"), "auth.py": python("Token", "expire", "text")},
        {"lexer.py": python("Token", "kind", "span")},
        "Token.text",
    ),
    "a textbook's example": Case(
        box("Duck", "+quack(), +swim()") + "Animal <|-- Duck;;Animal <|-- Zebra",
        {"duck.py": python("Duck", "query", "connect")},
        {"duck.py": None},
        verdict="unknown",
    ),
    "Go, with methods in two files": Case(
        box("Server", "Addr string, +Start(), +Drain(), +Halt()"),
        {
            "a.go": "package p\ntype Server struct {\n\tAddr string\n}\nfunc (s *Server) Start() {}\n"
            "func (s *Server) Drain() {}\n",
            "b.go": "package p\nfunc (s *Server) Halt() {\n\tprintln(1)\n}\n",
        },
        {"a.go": ("func (s *Server) Drain() {}\n", ""), "b.go": "package p\nfunc (s *Server) Drain() {}\n"},
        "Server.Halt",
    ),
    "C++": Case(
        box("Mesh", "-std::vector~int~ faces, +draw() void, +weld() void"),
        {
            "mesh.hpp": "class Mesh {\npublic:\n  void draw();\n  void weld();\n"
            "private:\n  std::vector<int> m_faces;\n};\n",
            "mesh.cpp": "void Mesh::draw() {}\nvoid Mesh::weld() {\n  int n = 0;\n}\n",
        },
        {"mesh.hpp": ("weld", "weldEdges"), "mesh.cpp": ("weld", "weldEdges")},
        "Mesh.weld>weldEdges",
    ),
    "C#, in two parts": Case(
        box("Form", "+Title : string, +Open(), +Close()"),
        {
            "A.cs": "partial class Form {\n  public string Title { get; set; }\n  public void Open() {}\n"
            "  public void Close() {}\n}\n",
            "B.cs": "partial class Form {\n}\n",
        },
        {
            "A.cs": "partial class Form {\n  public void Open() {}\n}\n",
            "B.cs": "partial class Form {\n  void Close() {}\n}\n",
        },
        "Form.Title",
    ),
    "TypeScript": Case(
        box("Store", "-api : Api, -cache, +load()"),
        {"store.ts": "export class Store {\n  private api: Api;\n  private cache = 1;\n  load() {}\n}\n"},
        {"store.ts": "export class Store {\n  constructor(private api: Api) {}\n  load(cache: number) {}\n}\n"},
        "Store.cache",
    ),
    "JavaScript": Case(
        box("Timer", "+delay, +laps, +start()"),
        {
            "timer.js": "class Timer {\n  constructor() {\n    this.delay = 1;\n    this.laps = [];\n"
            "  }\n  start() {}\n}\n"
        },
        {"timer.js": ("this.laps", "this.lapList")},
        "Timer.laps>lapList",
    ),
    "Rust": Case(
        box("Buffer", "+len : usize, +push(), +pop()"),
        {
            "lib.rs": "struct Buffer<T> {\n    len: usize,\n}\n"
            "impl<T> Buffer<T> {\n    fn push(&self) {}\n    fn pop(&self) {}\n}\n"
        },
        {"lib.rs": ("    fn pop(&self) {}\n", "")},
        "Buffer.pop",
    ),
    "Rust, with a method that moves to a bounded impl": Case(
        box("Heap", "+sift(), +peek()"),
        {"heap.rs": "struct Heap;\nimpl Heap {\n    fn sift(&self) {}\n    fn peek(&self) {}\n}\n"},
        {"heap.rs": ("    fn peek(&self) {}\n", ""), "more.rs": "impl<T: Fn()> Heap<T> {\n    fn peek(&self) {}\n}\n"},
    ),
    "Ruby": Case(
        box("Queue", "+depth, +empty?(), +flush()"),
        {
            "queue.rb": "class Queue\n  attr_reader :depth\n  def empty?\n    true\n  end\n"
            "  def flush\n    1\n  end\nend\n"
        },
        {"queue.rb": ("  def empty?\n    true\n  end\n", "")},
        "Queue.empty",
    ),
    "PHP": Case(
        box("Mailer", "-host, +send(), +retry()"),
        {"m.php": "<?php\nclass Mailer {\n  private $host;\n  function send() {}\n  function retry() {}\n}\n"},
        {"m.php": "<?php\nclass Mailer {\n  function __construct(private string $host) {}\n  function send() {}\n}\n"},
        "Mailer.retry",
    ),
    "Kotlin": Case(
        box("Route", "+stops : Int, +plan(), +undo()"),
        {"Route.kt": "class Route(val stops: Int) {\n    fun plan() {\n    }\n    fun undo() {\n    }\n}\n"},
        {"Route.kt": ("    fun undo() {\n    }\n", "")},
        "Route.undo",
    ),
    "Swift": Case(
        box("Album", "+year : Int, +play(), +skip()"),
        {"Album.swift": "struct Album {\n    var year: Int\n    func play() {}\n    func skip() {}\n}\n"},
        {"Album.swift": "struct Album {\n}\nextension Album {\n    func play() {}\n    func skip() {}\n}\n"},
        "Album.year",
    ),
}
FOLDERS = {name: f"p{number}" for number, name in enumerate(CASES)}
FILES = {path: text for name, case in CASES.items() for path, text in case.files(FOLDERS[name]).items()}
