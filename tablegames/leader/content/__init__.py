"""The words of Save our Leader."""

SCHOOL_WORDS = {
    "Grow a Pair": "Regrowth",
    "Castration": "Tonsillectomy",
    "Testes2": "Tonsils2",
    "Testes": "Tonsils",
}
