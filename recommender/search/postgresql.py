"""An index on PostgreSQL: a table of tsvectors under a GIN index, which triggers fill."""

from recommender.search import words
from recommender.search.index import Index
from recommender.search.terms import Match

TRIGGERS = "SELECT tgname FROM pg_trigger WHERE pg_table_is_visible(tgrelid)"
EVENTS = ("insert", "update", "delete", "truncate")
IN_ID_ORDER = False


def create(index: Index, trigger: str) -> list[str]:
    table, source = index.table, index.source
    old, new = (", ".join(f"{row}.{c}" for c in index.columns) for row in ("old", "new"))
    sync = f"EXECUTE FUNCTION {table}_sync()"
    return [
        _document(),
        f"DROP TABLE IF EXISTS {table}",
        f"CREATE TABLE {table} (id bigint PRIMARY KEY, words text NOT NULL, vector tsvector "
        "GENERATED ALWAYS AS (array_to_tsvector(string_to_array(btrim(words), ' '))) STORED)",
        f"INSERT INTO {table} SELECT id, search_document({index.texts(source)}) FROM {source} "
        f"WHERE {index.has_text(source)}",
        # Every search reads the whole pending list, so it is kept short.
        f"CREATE INDEX ON {table} USING gin (vector) WITH (gin_pending_list_limit = 128)",
        f"""CREATE OR REPLACE FUNCTION {table}_sync() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF TG_OP = 'TRUNCATE' THEN TRUNCATE {table};
            ELSIF TG_OP = 'DELETE' THEN DELETE FROM {table} WHERE id = old.id;
            ELSE INSERT INTO {table} VALUES (new.id, search_document({index.texts("new")}))
                ON CONFLICT (id) DO UPDATE SET words = excluded.words;
            END IF;
            RETURN NULL;
        END $$""",
        f"CREATE TRIGGER {trigger}_insert AFTER INSERT ON {source} "
        f"FOR EACH ROW WHEN ({index.has_text('new')}) {sync}",
        f"CREATE TRIGGER {trigger}_update AFTER UPDATE OF {', '.join(index.columns)} ON {source} "
        f"FOR EACH ROW WHEN (({old}) IS DISTINCT FROM ({new})) {sync}",
        f"CREATE TRIGGER {trigger}_delete AFTER DELETE ON {source} FOR EACH ROW {sync}",
        f"CREATE TRIGGER {trigger}_truncate AFTER TRUNCATE ON {source} {sync}",
    ]


def drop_trigger(index: Index, name: str) -> str:
    return f"DROP TRIGGER {name} ON {index.source}"


def stored(index: Index) -> str:
    return index.table


def lookup(index: Index) -> str:
    return f"SELECT id FROM {index.table} WHERE vector @@ %s::tsquery"


def expression(match: Match) -> str:
    groups = (" | ".join(f"'{text}'{':*' * prefix}" for text, prefix in group) for group in match)
    return " & ".join(f"({group})" for group in groups)


def holds(column: str) -> str:
    return f"strpos({column}, %s) > 0"


def purge(index: Index) -> None:
    """Autovacuum does it."""


def _document() -> str:
    """`words.document` as a function of the database."""
    return f"""CREATE OR REPLACE FUNCTION search_document(title text, body text) RETURNS text
    LANGUAGE plpgsql IMMUTABLE AS $function$
    DECLARE
        name text := {_words("title", words.WHOLE)};
        own text := name || ' ' || {_words("title", words.PARTS)};
        parts text[] := array_remove(string_to_array(name, ' '), '');
    BEGIN
        RETURN ' ' || string_agg(DISTINCT term COLLATE "C", ' ') || ' ' FROM string_to_table(
            concat_ws(
                ' ',
                '{words.NAME}' || left(replace(name, ' ', ''), {words.MAX_NAME}),
                replace(' ' || own, ' ', ' {words.TITLE}'),
                own,
                {_words("body", words.WHOLE)},
                {_words("body", words.PARTS)},
                (SELECT string_agg('{words.SLIP}' || slip, ' ')
                    FROM string_to_table(own, ' ') AS word,
                        generate_series(1, {words.SLIP_STEM + 1}) AS place,
                        overlay(left(word, {words.SLIP_STEM}) PLACING '' FROM place FOR 1) AS slip
                    WHERE slip <> ''),
                (SELECT string_agg('{words.SLIP}' || parts[place - 1] || parts[place], ' ')
                    FROM generate_series(2, cardinality(parts)) AS place)
            ),
            ' '
        ) AS term WHERE term NOT IN ('', '{words.TITLE}');
    END $function$"""


def _words(text: str, rules: words.Rules) -> str:
    """`words.words_of` as an expression."""
    bare = _apply([(words.ACCENTS, "")], f"normalize({text}, NFKD)")
    text = f"lower({_apply(rules, f'normalize({bare}, NFC)')})"
    for letter, plain in words.PLAIN.items():
        text = f"replace({text}, '{letter}', '{plain}')"
    return _apply(words.SPLIT, text)


def _apply(rules: words.Rules, text: str) -> str:
    for pattern, replacement in rules:
        text = f"regexp_replace({text}, $r${pattern}$r$, $r${replacement}$r$, 'g')"
    return text
