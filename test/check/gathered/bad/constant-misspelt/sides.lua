return { FAMILY = "family", HARMLESS = "harmless", STRANGER = "stranger" }
