"""Taking a description apart: tracebacks of many languages, templates, and hostile text."""

import random

import pytest

from coupdate.ranking.described.clues import clues_of
from coupdate.ranking.described.frames import read_frames
from coupdate.ranking.described.reading import MAX_CHARACTERS, is_report, read
from coupdate.ranking.described.routines import routines_of
from coupdate.ranking.places.lines import Lines

# Each has its frames innermost first: path, line and routine.
TRACES = {
    "python": (
        'Traceback (most recent call last):\n  File "/app/shop/cart.py", line 9, in total\n    return tax(x)\n'
        '  File "C:\\Program Files\\shop\\tax.py", line 4, in rate\n    raise KeyError(x)\nKeyError: 1',
        [("Files/shop/tax.py", 4, "rate"), ("/app/shop/cart.py", 9, "total")],
    ),
    "python fault": (
        'Current thread 0x7f (most recent call first):\n  File "shop/tax.py", line 4 in rate\n'
        '  File "shop/cart.py", line 9 in total',
        [("shop/tax.py", 4, "rate"), ("shop/cart.py", 9, "total")],
    ),
    "pytest": (
        "shop/cart.py:9: in total\n    return tax(x)\nshop/tax.py:4: KeyError",
        [("shop/tax.py", 4, None), ("shop/cart.py", 9, "total")],
    ),
    "ipython": (
        "~/shop/cart.py in total(self)\n----> 9     return tax(x)\nFile ~/shop/tax.py:4, in Tax.rate(x)",
        [("~/shop/tax.py", 4, "rate"), ("~/shop/cart.py", None, "total")],
    ),
    "java": (
        "java.lang.NullPointerException\n\tat app//com.shop.Tax$Table.lambda$rate$0(Tax.java:4)\n"
        "\tat com.shop.Cart.<init>(Unknown Source)\n\tat com.shop.MainKt.run(Main.kt:7)",
        [("com/shop/Tax.java", 4, "rate"), ("com/shop/Cart", None, "Cart"), ("com/shop/Main.kt", 7, "run")],
    ),
    "java on one line": (
        "NPE at com.shop.Tax.rate(Tax.java:4) at com.shop.Cart.total(Cart.java:9)",
        [("com/shop/Tax.java", 4, "rate"), ("com/shop/Cart.java", 9, "total")],
    ),
    "node": (
        "TypeError: x\n    at Tax.rate [as get] (/app/lib/tax.js:4:11)\n    at async total (file:///app/cart.mjs:9:3)\n"
        "    at /app/index.ts:2:1",
        [("/app/lib/tax.js", 4, "rate"), ("///app/cart.mjs", 9, "total"), ("/app/index.ts", 2, None)],
    ),
    "firefox": (
        "rate@http://localhost:8080/js/tax.js?v=2:4:11\ntotal@https://example.org/js/cart.js:9:3",
        [("8080/js/tax.js", 4, "rate"), ("//example.org/js/cart.js", 9, "total")],
    ),
    "go": (
        "panic: no rate\n\ngoroutine 1 [running]:\nexample.org/shop.(*Tax).Rate(0xc000, {0x1, 0x2})\n"
        "\t/src/shop/tax.go:4 +0x1d\nmain.total.func1()\n\t/src/shop/cart.go:9 +0x25",
        [("/src/shop/tax.go", 4, "Rate"), ("/src/shop/cart.go", 9, "total")],
    ),
    "rust": (
        "thread 'main' panicked at src/tax.rs:4:5\nstack backtrace:\n   0: shop::tax::Tax::rate\n"
        "             at ./src/tax.rs:4:5\n   1: shop::cart::total::{{closure}}\n             at ./src/cart.rs:9:1\n"
        "   2: shop::main::run::h0123456789abcdef",
        [
            ("src/tax.rs", 4, None),
            ("./src/tax.rs", 4, "rate"),
            ("./src/cart.rs", 9, "total"),
            ("shop/main", None, "run"),
        ],
    ),
    "ruby": (
        "lib/shop/tax.rb:4:in 'Shop::Tax#rate': no rate (KeyError)\n\tfrom lib/shop/cart.rb:9:in `block in total'",
        [("lib/shop/tax.rb", 4, "rate"), ("lib/shop/cart.rb", 9, "total")],
    ),
    "php": (
        "Fatal error: Uncaught Exception in /app/src/Tax.php on line 4\n#0 /app/src/Cart.php(9): Tax->rate()",
        [("/app/src/Tax.php", 4, None), ("/app/src/Cart.php", 9, None)],
    ),
    "c#": (
        "   at Shop.Tax.Rate(Int32 x) in D:\\src\\Tax.cs:line 4\n   at Shop.Cart.Total(String a)",
        [("/src/Tax.cs", 4, "Rate"), ("Shop/Cart", None, "Total")],
    ),
    "gdb and sanitizer": (
        "#0  0x4005 in rate (x=1) at src/tax.c:4\n    #1 0x4f5 in total /src/cart.c:9:3",
        [("src/tax.c", 4, "rate"), ("/src/cart.c", 9, "total")],
    ),
    "link": (
        "See https://example.org/shop/blob/3f2a/lib/tax.rb#L4.",
        [("//example.org/shop/blob/3f2a/lib/tax.rb", 4, None)],
    ),
    "no frame": ("Since 1.2.3: 4 items cost 5.0(2) on example.org:8080 at 10:30.", []),
}


@pytest.mark.parametrize("language", TRACES)
def test_frames_come_innermost_first(language):
    text, wanted = TRACES[language]
    frames, _ = read_frames(text.split("\n"))
    assert [frame[:3] for frame in frames] == wanted
    assert len({frame.trace for frame in frames}) <= 1


def test_a_cause_is_a_traceback_of_its_own():
    lines = ["\tat a.Cart.total(Cart.java:9)", "Caused by: a.Fault", "\tat a.Tax.rate(Tax.java:4)"]
    assert len({frame.trace for frame in read_frames(lines)[0]}) == 2


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_template_is_dropped_and_the_rest_sorted(line_end):
    text = """<!-- Thanks for
    the report! -->
Totals are wrong in `shop.cart`
### Describe the bug
- [x] I searched for duplicates
It says "no rate for this region" ([log](https://example.org/attachments/9)).
### `Cart.total` too
```python
>>> total(basket)
```
flask==2.0.1
- Python version: 3.11
""".replace("\n", line_end)
    found = read(text)
    assert found.title == "Totals are wrong in `shop.cart`"
    assert found.prose == ['It says "no rate for this region" ([log]( )).', "### `Cart.total` too"]
    assert found.code == ["total(basket)"]
    assert found.messages == ["no rate for this region"]
    assert "shop.cart" in found.paths


def test_what_the_reporter_has_turned_on_is_not_cited():
    found = read("Crash in shop.tax\n- Shop extensions: shop.mail\n['shop.cart', 'shop.gifts']\nSee shop.a, shop.b")
    assert found.paths == ["shop.tax", "shop.a", "shop.b"]


def test_both_ends_of_a_text_over_the_limit_are_read():
    found = read("Crash\n" + "a line of the log\n" * MAX_CHARACTERS + 'File "shop/tax.py", line 4, in rate')
    assert (found.title, found.frames[0].routine) == ("Crash", "rate")


def test_only_more_than_a_subject_is_a_report():
    subjects = [
        "Allow partitioned cookies\n",
        'Revert "Use the new rate table"',
        "net: fix error: on close",
        "Bump to 1.2.3",
    ]
    assert not any(map(is_report, subjects))
    assert all(map(is_report, ["Crash\nwhen saving", "KeyError: no rate here", "see shop/tax.py:4", "word " * 40]))


def test_any_text_can_be_read():
    pieces = [*"`\"'(){}.:#/\\ \t\n\r\0é漢\ud800", "```", "<!--", "at ", "a.py", ":1", "Error: ", "a_b", "File ", "::"]
    chance = random.Random(0)
    texts = ["".join(chance.choices(pieces, k=chance.randint(0, 80))) for _ in range(300)]
    for text in texts + [
        piece * 30_000 for piece in ("a.", "a/", "<!--", " ", "a ", "at a.b(", '"', "a::", "-", "1.", "a, ", ".:")
    ]:
        assert all(0 < weight <= 1 for kinds in clues_of(read(text)).values() for weight in kinds.values())


@pytest.mark.parametrize(
    ("source", "names"),
    [
        (
            'class Tax:\n    def rate(self):\n        """Not\n        def a_head():\n            x\n        """\n',
            "Tax rate",
        ),
        (
            "$.extend({\r\n\trate: function( x ) {\r\n\t\tif (x) {\r\n\t\t}\r\n\t},\r\n\ttotal(a) {\r\n\t}\r\n});\r\n",
            "rate total",
        ),
        ("func (t *Tax) Rate(x int) int {\n\treturn x\n}\n", "Rate"),
        ("impl<T> Show for Tax<T> {\n    pub fn rate<U>(&self) {\n        x\n    }\n}\n", "Tax rate"),
        ("public class Tax {\n    int rate(int x) throws Fault {\n        return x;\n    }\n}\n", "Tax rate"),
        ("module Shop\n  def self.rate\n    1\n  end\nend\n", "Shop rate"),
    ],
)
def test_routines_are_found_without_a_parser(source, names):
    assert b" ".join(routines_of(Lines(source.encode())).names).split() == names.encode().split()
