"""The subcommands of `coupdate report`."""
