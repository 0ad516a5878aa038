"""Small projects, as `path: (source, the files that it includes)`."""

C = {
    "c/src/main.c": (
        '#include "config.h"\n#include <stdint.h>\n#include <api/api.h>\n'
        '#include "../gen/table.def"\n#include "twin.h"',
        "c/src/config.h c/include/api/api.h c/gen/table.def",
    ),
    "c/src/net/socket.cpp": ('#include "Config.h"\n#include "..\\\\..\\\\..\\\\..\\\\config.h"', "c/src/config.h"),
    "c/deps/zip/zip.c": ('#include "config.h"', "c/deps/zip/include/config.h"),
    "c/src/config.h": ("", ""),
    "c/deps/zip/include/config.h": ("", ""),
    "c/include/api/api.h": ("", ""),
    "c/compat/stdint.h": ("", ""),
    "c/gen/table.def": ("", ""),
    "c/one/twin.h": ("", ""),
    "c/two/twin.h": ("", ""),
}
CSHARP = {
    "cs/App.cs": (
        "using System;\nusing Shop.Model;\nusing static Shop.Tools.Money;\nclass App { Order order; }",
        "cs/Model/Orders.cs cs/Money.cs",
    ),
    "cs/Alias.cs": ("using Client = Shop.Model.Customer;", "cs/Model/Customer.cs"),
    "cs/Model/Orders.cs": ("namespace Shop { namespace Model { class Order {} } }", ""),
    "cs/Model/Customer.cs": ("namespace Shop.Model;\nclass Customer {}", ""),
    "cs/Money.cs": ("namespace Shop.Tools { static class Money {} }", ""),
}
GO = {
    "go/go.mod": ("module example.org/my-shop/v2\n", ""),
    "go/main.go": (
        'package main\nimport ("fmt"; "example.org/my-shop/v2/store"; _ "example.org/my-shop/v2/driver")\n'
        "func main() { store.Open() }",
        "go/store/open.go go/driver/a.go go/driver/b.go",
    ),
    "go/store/open.go": ('package store\nimport "github.com/pkg/errors/go/driver"\nfunc Open() {}', ""),
    "go/store/close.go": ("package store\nfunc Close() {}", ""),
    "go/store.go": ("package main", ""),
    "go/fmt/fmt.go": ("package fmt", ""),
    "go/driver/a.go": ("package driver", ""),
    "go/driver/b.go": ("package driver", ""),
    "go/driver/b_test.go": ("package driver", ""),
}
JAVA = {
    "java/test/AppTest.java": (
        "package app;\nimport java.util.List;\nimport shop.Order.Line;\nimport static shop.Money.*;\n"
        "import shop.util.*;\nclass AppTest { Clock clock; }",
        "java/main/shop/Order.java java/main/shop/Money.java java/main/shop/util/Clock.java",
    ),
    "java/main/Nested.java": ("import shop.Money;", "java/main/shop/Money.java"),
    "java/main/shop/Order.java": ("package shop;\nclass Order { class Line {} class Money {} }", ""),
    "java/main/shop/Money.java": ("package shop;\nclass Money {}", ""),
    "java/main/shop/util/Clock.java": ("package shop.util;\nclass Clock {}", ""),
    "java/main/shop/util/List.java": ("package shop.util;\nclass List {}", ""),
}
JAVASCRIPT = {
    "js/app/src/main.ts": (
        "import a from './a.js';\nimport {b} from '@/parts/b';\nexport * from './parts';\nimport './main.css';\n"
        "import ui from '@shop/ui';\nimport fs from 'util';\nconst late = import('./late.view');",
        "js/app/src/a.ts js/app/src/parts/b.tsx js/app/src/parts/index.js js/app/src/main.css js/ui/src/index.ts "
        "js/app/src/late.view.js",
    ),
    "js/app/src/parts/b.tsx": ("import all from '.';", "js/app/src/parts/index.js"),
    "js/app/src/parts/index.js": ("const data = require('../data.json');", "js/app/src/data.json"),
    "js/app/src/util.js": (
        "define(['./a', './parts/index'], function () {});",
        "js/app/src/a.ts js/app/src/parts/index.js",
    ),
    "js/app/src/a.ts": ("", ""),
    "js/app/src/a.d.ts": ("", ""),
    "js/app/src/late.view.js": ("", ""),
    "js/app/src/main.css": ("", ""),
    "js/app/src/data.json": ("{}", ""),
    "js/ui/package.json": ('{"name": "@shop/ui"}', ""),
    "js/ui/src/index.ts": ("", ""),
}
PASCAL = {
    "pas/main.pas": (
        "program Main;\nuses Crt, DRAWING;\n{$I Limits.inc}\nbegin end.",
        "pas/Lib/Drawing.pas pas/LIMITS.INC",
    ),
    "pas/Lib/Drawing.pas": ("unit Drawing; interface implementation end.", ""),
    "pas/LIMITS.INC": ("", ""),
}
PYTHON = {
    "py/tests/test_app.py": (
        "import json, helpers, requests\nimport shop.json.tag as tag\nfrom shop import app, Name",
        "py/tests/helpers.py py/src/shop/json/tag.py py/src/shop/app.py py/src/shop/__init__.py",
    ),
    "py/src/shop/app.py": ("import json\nfrom .json import dumps", "py/src/shop/json/__init__.py"),
    "py/src/shop/json/tag.py": (
        "from . import loads\nfrom ..app import *",
        "py/src/shop/json/__init__.py py/src/shop/app.py",
    ),
    "py/src/shop/__init__.py": ("from . import app as application", "py/src/shop/app.py"),
    "py/src/shop/json/__init__.py": ("", ""),
    "py/tests/helpers.py": ("", ""),
    "py/examples/requests.py": ("", ""),
}
RUST = {
    "rs/Cargo.toml": ('[package]\nname = "my-shop"\n', ""),
    "rs/src/lib.rs": ("pub mod io;\ncfg_rt! {\n    mod runtime;\n}", "rs/src/io.rs rs/src/runtime/mod.rs"),
    "rs/src/io.rs": ("mod buffer;\nmod tests { use super::*; }\nuse std::io;", "rs/src/io/buffer.rs"),
    "rs/src/io/buffer.rs": ("use super::Reader;", "rs/src/io.rs"),
    "rs/src/runtime/mod.rs": (
        'mod io;\n#[path = "os/unix.rs"]\nmod os;',
        "rs/src/runtime/io.rs rs/src/runtime/os/unix.rs",
    ),
    "rs/src/runtime/io.rs": (
        "use crate::{io::{self, buffer::Buffer as B}, Error};",
        "rs/src/io.rs rs/src/io/buffer.rs rs/src/lib.rs",
    ),
    "rs/src/runtime/os/unix.rs": ("", ""),
    "rs/tests/read.rs": (
        "mod support { mod mock; }\nuse my_shop::io::Reader;",
        "rs/tests/support/mock.rs rs/src/io.rs",
    ),
    "rs/tests/support/mock.rs": ("", ""),
}
ALIASES = {
    "ts/tsconfig.base.json": (
        '{"compilerOptions": {"baseUrl": "src", /* all */ "paths": {\n"#ui/*": ["gone/*", "../kit/*"], // first\n'
        '"#ui/deep/*": ["deep/*"], "money": ["cash/index.ts"],},},}',
        "",
    ),
    "ts/app/tsconfig.json": ('{"extends": "../tsconfig.base"}', ""),
    "ts/app/page.ts": (
        "import {Knob, Dial as D, Lever} from '#ui/all';\nimport a from '#ui/deep/well';\nimport b from 'money';\n"
        "import c from 'plain';\nimport '#ui/look.css';",
        "ts/kit/all.ts ts/kit/knob.ts ts/kit/more/dial.ts ts/kit/Lever.vue ts/src/deep/well.ts ts/src/cash/index.ts "
        "ts/src/plain.ts ts/kit/look.css",
    ),
    "ts/own/tsconfig.json": (
        '{"extends": "../tsconfig.base.json", "compilerOptions": {"paths": {"money": ["plain"]}}}',
        "",
    ),
    "ts/shared/tsconfig.json": (
        '{"compilerOptions": {"baseUrl": "${configDir}/lib", "paths": {"@/*": ["${configDir}/parts/*"],'
        '"up/*": ["${configDir}/../kit/*"]}}}',
        "",
    ),
    "ts/shop/tsconfig.json": ('{"extends": "../shared/tsconfig.json"}', ""),
    "ts/shop/page.ts": (
        "import a from '@/till';\nimport b from 'sums';\nimport c from 'up/knob';",
        "ts/shop/parts/till.ts ts/shop/lib/sums.ts ts/kit/knob.ts",
    ),
    "ts/shop/parts/till.ts": ("", ""),
    "ts/shop/lib/sums.ts": ("", ""),
    "ts/own/page.ts": ("import b from 'money';", "ts/src/plain.ts"),
    "ts/kit/all.ts": (
        "export * from './knob';\nexport * from './more';\nexport {default as Lever} from './Lever.vue';",
        "ts/kit/knob.ts ts/kit/more/index.ts ts/kit/Lever.vue",
    ),
    "ts/kit/more/index.ts": (
        "export * from './dial';\nexport * from './gauge';",
        "ts/kit/more/dial.ts ts/kit/more/gauge.ts",
    ),
    "ts/kit/knob.ts": ("export class Knob {}", ""),
    "ts/kit/more/dial.ts": ("export const Dial = 1;", ""),
    "ts/kit/more/gauge.ts": ("export const Gauge = 1;", ""),
    "ts/kit/Lever.vue": ("<template><p/></template>\n<script>\nimport './knob'\n</script>", "ts/kit/knob.ts"),
    "ts/kit/deep/well.ts": ("", ""),
    "ts/kit/look.css": ("", ""),
    "ts/src/deep/well.ts": ("", ""),
    "ts/src/cash/index.ts": ("", ""),
    "ts/src/plain.ts": ("", ""),
}
RUBY = {
    "rb/test/cart_test.rb": (
        "require 'json'\nrequire 'till/cart'\nrequire_relative 'helper'\nrequire File.expand_path('../aid', __FILE__)",
        "rb/lib/till/cart.rb rb/test/helper.rb rb/test/aid.rb",
    ),
    "rb/lib/till.rb": (
        'autoload :Cart, "till/cart"\nrequire "#{__dir__}/till/json.rb"\nrequire "till/#{name}"',
        "rb/lib/till/cart.rb rb/lib/till/json.rb",
    ),
    "rb/bin/till": ("#!/usr/bin/env ruby\nrequire 'till'", "rb/lib/till.rb"),
    **dict.fromkeys(("rb/lib/till/cart.rb", "rb/lib/till/json.rb", "rb/test/helper.rb", "rb/test/aid.rb"), ("", "")),
}
PHP = {
    "php/composer.json": (r'{"autoload": {"psr-4": {"Till\\": "src/"}}}', ""),
    "php/index.php": (
        "<?php\nuse Till\\Cart, Psr\\Log;\nuse Old\\{Tax as T, Fee};\nuse function Old\\total;\n"
        "require_once __DIR__ . '/boot.php';",
        "php/src/Cart.php php/old/all.php php/old/sums.php php/boot.php",
    ),
    "php/src/Cart.php": ("<?php", ""),
    "php/src/Log.php": ("<?php namespace Till; class Log {}", ""),
    "php/old/all.php": ("<?php namespace Old; class Tax {} class Fee {}", ""),
    "php/old/sums.php": ("<?php namespace Old; function total() {}", ""),
    "php/boot.php": ("<?php", ""),
}
JVM = {
    "jvm/App.kt": (
        "package app\nimport till.Drawer.Companion.of\nimport till.addUp as sum\n"
        "import bank.core.*\nval a: Vault? = null\n",
        "jvm/Things.kt jvm/Sums.kt jvm/Vault.scala",
    ),
    "jvm/Things.kt": ("package till\nclass Drawer\n", ""),
    "jvm/Sums.kt": ("package till\nfun addUp() = 1\n", ""),
    "jvm/Vault.scala": ("package bank\npackage core\nimport till.{Drawer => D, Gone}\nclass Vault\n", "jvm/Things.kt"),
    "jvm/Teller.scala": ("package bank.desk\nimport bank.core._\nclass Teller(v: Vault)\n", "jvm/Vault.scala"),
}
SWIFT = {
    "swift/App.swift": (
        "import Foundation\nlet a = Basket()\nextension Shelf {}\n",
        "swift/Basket.swift swift/Shelf.swift",
    ),
    "swift/Basket.swift": ("struct Basket {}\n", ""),
    "swift/Shelf.swift": ("class Shelf {}\n", ""),
}
SHELL = {
    "sh/run": ('#!/bin/sh\n. "$(dirname "$0")/lib/a.sh"\n\\. ../sh/b.sh\nsource /etc/profile', "sh/lib/a.sh sh/b.sh"),
    "sh/lib/a.sh": ('source "${ROOT}/b.sh"', "sh/b.sh"),
    "sh/b.sh": ("", ""),
}
DBT = {
    "dbt/models/sales.sql": (
        "select * from {{ ref('stg_sales') }}, {{ ref(\"rates\") }}, "
        "{{ ref('shop', 'kept', v=2) }} {# ref('unused') #}",
        "dbt/models/staging/stg_sales.sql dbt/seeds/rates.csv dbt/snapshots/all.sql",
    ),
    "dbt/models/staging/stg_sales.sql": ("select * from {{ source('till', 'sales') }}", "dbt/models/sources.yml"),
    "dbt/models/sources.yml": ("sources:\n  - name: till\n    tables:\n      - name: sales\n", ""),
    "dbt/models/models.yml": ("models:\n  - name: sales\n", "dbt/models/sales.sql"),
    "dbt/models/unused.sql": ("select 1", ""),
    "dbt/snapshots/all.sql": ("{% snapshot kept %}select 1{% endsnapshot %}", ""),
    "dbt/seeds/rates.csv": ("a\n", ""),
}
PROJECTS = {"ts": ALIASES, "rb": RUBY, "php": PHP, "jvm": JVM, "swift": SWIFT, "sh": SHELL, "dbt": DBT}
PROJECTS |= {"c": C, "cs": CSHARP, "go": GO, "java": JAVA, "js": JAVASCRIPT, "pas": PASCAL, "py": PYTHON, "rs": RUST}
