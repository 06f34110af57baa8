"""The example fights that `winded demo` opens."""
