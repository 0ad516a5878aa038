"""As `cut_projects`, for Ruby, PHP, Kotlin, Swift, Scala, shell, SQL and dbt."""

PROJECTS = {
    "rb/lib/till/drawer.rb": """module Till
  class Drawer
    attr_accessor :cash_limit
    DEFAULTS = { retry_count: 3 }

    def initialize(float)
      @cash_left = float
    end

    def halt(code)
      @cash_left
    end

    def jammed?
      halt 1
    end

    def jammed
      DEFAULTS[:retry_count]
    end

    def pay_out(sum, note: nil, &done)
    end
  end
end
""",
    "rb/lib/till/safe.rb": """require "till/drawer"
require_relative "drawer"
class Safe < Till::Drawer
  def initialize
    super(0)
  end

  def lock(drawer)
    halt 2 if drawer.jammed?
    drawer.jammed
    drawer.pay_out 5, note: "a"
    drawer.pay_out(*sums)
    drawer.cash_limit = 1
    Till::Drawer.new(1)
  end
  private :lock
end
""",
    "rb/lib/patches.rb": "RUBY_KIND = 1 unless defined? RUBY_KIND\nmodule WebServer\nend\n",
    "rb/lib/start.rb": "puts RUBY_KIND\nWebServer.run\n",
    "php/composer.json": r'{"autoload": {"psr-4": {"Post\\": "src/"}}}',
    "php/src/Parcel.php": """<?php
namespace Post;
class Parcel implements Weighed {
    private $stampCount = 0;
    const RATES = ['air_mail' => 2];
    public function __construct(int $size) {}
    public function stampCount() { return $this->stampCount; }
    public function grossWeight($unit) { return self::RATES['air_mail']; }
    public function send($to) { $label = $to; return $label; }
}
""",
    "php/src/Weighed.php": "<?php\nnamespace Post;\ninterface Weighed { function grossWeight($unit); }\n",
    "php/src/Van.php": "<?php\nnamespace Post;\nuse Post\\Parcel;\nfunction load(Parcel $parcel) {}\n",
    "php/boot.php": "<?php\nfunction boot_post() {}\n",
    "php/index.php": """<?php
require __DIR__ . '/boot.php';
use Post\\Parcel;
function main($mail) {
    boot_post();
    $parcel = new Parcel(1);
    $parcel->send(to: 'a');
    $mail->send();
    return $parcel->stampCount();
}
""",
    "kt/dock/Crane.kt": """package dock

open class Crane(val reach: Int) {
  fun liftCrate(weight: Int, done: () -> Unit) {}

  companion object {
    fun tallest(): Crane = Crane(9)
  }
}

fun String.berthName(): String = this

val limits = mapOf("max_load" to 1)

@Internal
const val TIDE_LEVEL = 2
val tide = TIDE_LEVEL
""",
    "kt/port/Port.kt": """package port

import dock.Crane
import dock.berthName

fun unload(crane: Crane) {
  crane.liftCrate(1) { }
  crane.liftCrate(weight = 1, done = {})
  Crane.tallest()
  "a".berthName()
  limits["max_load"]
}
""",
    "kt/port/Pilot.java": "package port;\nimport dock.Crane;\nclass P { P(Crane c) { c.liftCrate(1, null); } }\n",
    "swift/Kettle.swift": """struct Kettle {
    init(litres: Int) {}
    func boilWater(to heat: Int, _ quiet: Bool = false, done: () -> Void) {}
    func pour() { boilWater(to: 1) { } }
    let modes = ["keep_warm": 1]
}
protocol Heater { func warmUp() }
""",
    "swift/Kitchen.swift": """extension Kettle: Heater {
    init(cups: Int) {}
    func warmUp() { pour() }
}
func makeTea(jug: Jug) {
    let kettle = Kettle(litres: 1)
    kettle.boilWater(to: 2, true, done: {})
    jug.pour()
    print(Kettle(cups: 2).modes["keep_warm"])
}
""",
    "swift/Package.swift": 'let sources = ["Tea/Pot.swift"]\n',
    "swift/Tea/Pot.swift": "class TeaPot {}\n",
    "swift/Tray.swift": "let pot = TeaPot()\n",
    "scala/farm/Barn.scala": """package farm

case class Barn(doors: Int) {
  def storeHay(bales: Int)(implicit day: Day): Int = bales
  val stock = Map("hay_bales" -> 1)
}
object Silo {
  def fill(): Int = 1
}
""",
    "scala/town/Market.scala": """package town

import farm.{Barn, Silo}

object Market {
  val barn = Barn(2)
  barn.storeHay(1)
  Silo.fill()
  barn.stock("hay_bales")
}
""",
    "sh/lib/log.sh": """LOG_LEVEL=1
log_line() {
  echo "$1"
}
log-reset() { :; }
declare -A hues=([warn_hue]=3)
""",
    "sh/deploy": """#!/usr/bin/env bash
. "$(dirname "$0")/lib/log.sh"
log_line start
text=$(log_line "$@")
echo "$LOG_LEVEL ${hues[warn_hue]}"
log-reset
log_line=1
""",
    "sql/schema.sql": """CREATE TABLE guest_book (
  visit_day date
);
CREATE FUNCTION count_visits(since date) RETURNS int AS $$ SELECT 1 $$ LANGUAGE sql;
""",
    "sql/report.sql": "select visit_day,\n  count_visits(now())\nfrom Guest_Book;\n",
    "sql/migrations/001_first.sql": "select visit_day from guest_book;\n",
    "dbt/dbt_project.yml": "name: inn\nvars:\n  first_night: 1\n",
    "dbt/macros/money.sql": "{% macro in_euros(cents) %}\n  {{ return(cents ~ ' / 100') }}\n{% endmacro %}\n",
    "dbt/models/sources.yml": "sources:\n  - name: desk\n    tables:\n      - name: stays\n",
    "dbt/models/schema.yml": "models:\n  - name: stg_stays\n",
    "dbt/models/stg_stays.sql": "select\n  {{ in_euros('price') }}\nfrom {{ source('desk', 'stays') }}\n",
    "dbt/models/nights.sql": """select {{ inn.in_euros('tax') }},
  {{ other.in_euros('tip') }}
from {{ ref('stg_stays') }}
where day > {{ var('first_night') }}
""",
}

DRAWER, SAFE, PARCEL, INDEX = "rb/lib/till/drawer.rb", "rb/lib/till/safe.rb", "php/src/Parcel.php", "php/index.php"
CRANE, PORT, PILOT = "kt/dock/Crane.kt", "kt/port/Port.kt", "kt/port/Pilot.java"
KETTLE, KITCHEN = "swift/Kettle.swift", "swift/Kitchen.swift"
BARN, MARKET, LOG = "scala/farm/Barn.scala", "scala/town/Market.scala", "sh/lib/log.sh"
STAYS, NIGHTS = "dbt/models/stg_stays.sql", "dbt/models/nights.sql"

CASES = {
    "ruby: a method": ([(DRAWER, "pay_out", "hand_out")], f"{SAFE}:11 {SAFE}:12"),
    "ruby: a plain word": ([(DRAWER, "def halt", "def stop")], f"{DRAWER}:15 {SAFE}:9"),
    "ruby: a question mark is part of the name": ([(DRAWER, "jammed?", "stuck?")], f"{SAFE}:9"),
    "ruby: an accessor": ([(DRAWER, "cash_limit", "cash_cap")], f"{SAFE}:13"),
    "ruby: a symbol": ([(SAFE, "def lock", "def seal")], f"{SAFE}:16"),
    "ruby: an alias keeps the name": ([(DRAWER, "def pay_out(", "alias pay_out hand_out\n    def hand_out(")], ""),
    "ruby: an instance variable": ([(DRAWER, "@cash_left =", "@cash_held =")], f"{DRAWER}:11"),
    "ruby: a class": ([(DRAWER, "class Drawer", "class Tray")], f"{SAFE}:3 {SAFE}:14"),
    "ruby: a parameter": ([(DRAWER, "(sum,", "(sum, payee,")], f"{SAFE}:11"),
    "ruby: a keyword": ([(DRAWER, "note: nil", "memo: nil")], f"{SAFE}:11"),
    "ruby: an optional parameter": ([(DRAWER, "(sum,", "(sum, payee = nil,")], ""),
    "ruby: a constructor": ([(DRAWER, "(float)", "(float, clerk)")], f"{SAFE}:5 {SAFE}:14"),
    "ruby: a file": ([(DRAWER, None, "rb/lib/till/tray.rb")], f"{SAFE}:1 {SAFE}:2"),
    "ruby: a moved file's own imports": ([(SAFE, None, "rb/lib/safe.rb")], "rb/lib/safe.rb:2"),
    "ruby: a library may define it too": ([("rb/lib/patches.rb", None, None)], "", "rb/lib/start.rb:2"),
    "ruby: a key": ([(DRAWER, "retry_count:", "retry_limit:")], f"{DRAWER}:19"),
    "php: a method and not its property": ([(PARCEL, "function stampCount", "function stampTotal")], f"{INDEX}:9"),
    "php: a property and not its method": ([(PARCEL, "$stampCount", "$stampTotal")], f"{PARCEL}:7"),
    "php: a plain word": ([(PARCEL, "function send", "function post")], f"{INDEX}:7"),
    "php: a function": ([("php/boot.php", "boot_post", "boot_mail")], f"{INDEX}:5"),
    "php: a local": ([(PARCEL, "$label =", "$tag =")], f"{PARCEL}:9"),
    "php: an interface's method": ([("php/src/Weighed.php", "grossWeight", "netWeight")], f"{PARCEL}:8"),
    "php: an implementation": ([(PARCEL, "grossWeight", "netWeight")], "php/src/Weighed.php:3"),
    "php: a constructor": ([(PARCEL, "int $size", "int $size, $zone")], f"{INDEX}:6"),
    "php: a named argument": ([(PARCEL, "($to) { $label = $to", "($at) { $label = $at")], f"{INDEX}:7"),
    "php: an import": ([(INDEX, "use Post\\Parcel;", "")], f"{INDEX}:6"),
    "php: a needless import": ([("php/src/Van.php", "use Post\\Parcel;", "")], ""),
    "php: a class's file": ([(PARCEL, None, "php/src/Old/Parcel.php")], f"{INDEX}:3 php/src/Van.php:3"),
    "php: a required file": ([("php/boot.php", None, "php/start.php")], f"{INDEX}:2"),
    "php: a key": ([(PARCEL, "air_mail", "air_post")], f"{PARCEL}:8"),
    "kotlin: a method": ([(CRANE, "liftCrate", "raiseCrate")], f"{PORT}:7 {PORT}:8 {PILOT}:3"),
    "kotlin: a companion's method": ([(CRANE, "tallest", "highest")], f"{PORT}:9"),
    "kotlin: an extension": ([(CRANE, "berthName", "quayName")], f"{PORT}:4 {PORT}:10"),
    "kotlin: a parameter": ([(CRANE, "weight: Int", "weight: Int, side: Int")], f"{PORT}:7 {PORT}:8 {PILOT}:3"),
    "kotlin: a constructor": ([(CRANE, "reach: Int", "reach: Int, val arm: Int")], f"{CRANE}:7"),
    "kotlin: an import": ([(PORT, "import dock.Crane", "")], f"{PORT}:6 {PORT}:9"),
    "kotlin: a file may lie anywhere": ([(CRANE, None, "kt/dock/Machines.kt")], ""),
    "kotlin: a package": ([(CRANE, "package dock", "package quay")], f"{PORT}:3 {PORT}:4 {PILOT}:2"),
    "kotlin: an annotated constant": ([(CRANE, "TIDE_LEVEL", "TIDE_MARK")], f"{CRANE}:17"),
    "kotlin: a key": ([(CRANE, "max_load", "max_mass")], f"{PORT}:11"),
    "swift: a method": ([(KETTLE, "boilWater", "heatWater")], f"{KETTLE}:4 {KITCHEN}:7"),
    "swift: a plain word in an extension": ([(KETTLE, "func pour", "func tip")], f"{KITCHEN}:3"),
    "swift: a label": ([(KETTLE, "to heat", "until heat")], f"{KETTLE}:4 {KITCHEN}:7"),
    "swift: a name behind a label": ([(KETTLE, "to heat", "to degrees")], ""),
    "swift: an initialiser": ([(KETTLE, "litres: Int", "litres: Int, lid: Bool")], f"{KITCHEN}:6"),
    "swift: a protocol's method": ([(KETTLE, "warmUp", "heatUp")], f"{KITCHEN}:3"),
    "swift: a file": ([("swift/Tea/Pot.swift", None, None)], "swift/Package.swift:1 swift/Tray.swift:1"),
    "swift: a key": ([(KETTLE, "keep_warm", "stay_warm")], f"{KITCHEN}:9"),
    "scala: a method": ([(BARN, "storeHay", "stackHay")], f"{MARKET}:7"),
    "scala: an object's method": ([(BARN, "fill", "load")], f"{MARKET}:8"),
    "scala: an object": ([(BARN, "Silo", "Tower")], f"{MARKET}:3 {MARKET}:8"),
    "scala: a parameter": ([(BARN, "bales: Int", "bales: Int, loft: Int")], f"{MARKET}:7"),
    "scala: a case class": ([(BARN, "doors: Int", "doors: Int, beams: Int")], f"{MARKET}:6"),
    "scala: a package": ([(BARN, "package farm", "package ranch")], f"{MARKET}:3"),
    "scala: a key": ([(BARN, "hay_bales", "hay_rolls")], f"{MARKET}:9"),
    "shell: a function": ([(LOG, "log_line", "log_row")], "sh/deploy:3 sh/deploy:4"),
    "shell: a name with a dash": ([(LOG, "log-reset", "log-clear")], "sh/deploy:6"),
    "shell: a variable": ([(LOG, "LOG_LEVEL", "LOG_DEPTH")], "sh/deploy:5"),
    "shell: a variable may come from outside": ([(LOG, "LOG_LEVEL=1", "")], "", "sh/deploy:5"),
    "shell: a parameter": ([(LOG, '"$1"', '"$1" "$2"')], "", "sh/deploy:3"),
    "shell: a file": ([(LOG, None, "sh/lib/say.sh")], "sh/deploy:2"),
    "shell: a key": ([(LOG, "warn_hue", "warn_ink")], "sh/deploy:5"),
    "sql: a table": ([("sql/schema.sql", "guest_book", "guest_list")], "sql/report.sql:3"),
    "sql: a column": ([("sql/schema.sql", "visit_day", "visit_date")], "sql/report.sql:1"),
    "sql: a function": ([("sql/schema.sql", "count_visits", "count_stays")], "sql/report.sql:2"),
    "sql: a parameter": ([("sql/schema.sql", "since date", "since date, upto date")], "sql/report.sql:2"),
    "dbt: a macro": ([("dbt/macros/money.sql", "in_euros", "in_pounds")], f"{STAYS}:2 {NIGHTS}:1"),
    "dbt: a parameter": ([("dbt/macros/money.sql", "(cents)", "(cents, rate)")], "", f"{STAYS}:2 {NIGHTS}:1"),
    "dbt: one parameter less": (
        [("dbt/macros/money.sql", "(cents)", "()")],
        f"{STAYS}:2 {NIGHTS}:1 dbt/macros/money.sql:2",
    ),
    "dbt: a model": ([(STAYS, None, "dbt/models/stg_visits.sql")], f"{NIGHTS}:3 dbt/models/schema.yml:2"),
    "dbt: a model may lie anywhere": ([(STAYS, None, "dbt/models/staging/stg_stays.sql")], ""),
    "dbt: a source's table": ([("dbt/models/sources.yml", "stays", "visits")], f"{STAYS}:3"),
    "dbt: a source": ([("dbt/models/sources.yml", "desk", "lobby")], f"{STAYS}:3"),
    "dbt: a variable": ([("dbt/dbt_project.yml", "first_night", "first_day")], f"{NIGHTS}:4"),
}
