"""The figures behind the app's pages. Each function takes a `Warehouse`, so a notebook can call it too."""
