"""How `coupdate app` tells the pages which warehouse to show, and in which of its checkouts it was started."""

WAREHOUSE_VARIABLE = "COUPDATE_APP_WAREHOUSE"
CHECKOUT_VARIABLE = "COUPDATE_APP_CHECKOUT"
