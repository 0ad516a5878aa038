"""What a path is for, by the shipped patterns."""

import pytest

from coupdate.sources.roles import shipped_roles


@pytest.mark.parametrize(
    ("path", "role"),
    [
        ("src/_pytest/config/__init__.py", "source"),
        ("packages/vitest/src/node/core.ts", "source"),
        ("lib/minitest/assertions.rb", "source"),
        ("pkg/schema/latest/config.go", "source"),
        ("app/contest/views.py", "source"),
        ("docs/latest/guide.md", "doc"),
        ("app/src/androidTest/java/Login.java", "test"),
        ("core/src/commonTest/kotlin/Fakes.kt", "test"),
        ("integration_test/app.dart", "test"),
        ("llvm/unittest/Support.cpp", "test"),
        ("caddytest/caddytest.go", "test"),
        ("caddytest/integration/adapt/log.txt", "test"),
        ("shop/locale/de/LC_MESSAGES/shop.po", "doc"),
    ],
)
def test_a_folder_that_only_ends_in_test_holds_no_tests_and_a_translation_is_no_source(path, role):
    assert shipped_roles().of(path) == role
