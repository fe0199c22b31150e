"""Infers which interpreter a database was tested on, since the interpreters disagree on some rules."""

import re
from collections.abc import Iterable, Iterator

import attrs

from advent.editions.adams import opcodes
from advent.editions.adams.database import (
    AUTOMATIC,
    DROP,
    GET,
    GO,
    SYNONYM_PREFIX,
    Action,
    Database,
    Dialect,
    group_continuations,
)
from advent.model.travel import CARRIED

# An action's comment is the only free text that every compiler preserves and every interpreter ignores.
_TAG = re.compile(rf"\[dialect ({'|'.join(Dialect)})\]")


def find_dialect_tag(comments: Iterable[str]) -> Dialect | None:
    tag = _TAG.search("\n".join(comments))
    return Dialect(tag[1]) if tag else None


def add_dialect_tag(database: Database, dialect: Dialect) -> Database:
    """Return `database` with `dialect` named in the comment of its first action, unless it has a tag."""
    if find_dialect_tag(action.comment for action in database.actions):
        return database
    first, *others = database.actions or [Action(AUTOMATIC, 0, (), (), (), 1)]
    first = first._replace(comment=f"[dialect {dialect}] {first.comment}".strip())
    return attrs.evolve(database, actions=(first, *others))


def detect_dialect(database: Database) -> Dialect:
    if dialect := find_dialect_tag(action.comment for action in database.actions):
        return dialect
    if has_scottkit_verb_table(database):
        return Dialect.SCOTTKIT
    return Dialect.SCOTTFREE if _depends_on_fallback(database) else Dialect.ADAMS


def has_scottkit_verb_table(database: Database) -> bool:
    """ScottKit stores only the verbs in use, in order of use, each with its synonyms in the first gap that fits."""
    verbs = [verb.text for verb in database.verbs]
    if verbs[:1] != ["AUT"] or len(verbs) <= DROP:
        return False
    if database.has_exact_size:  # our compiler numbers the verbs in the same way
        return False
    used_indices = {0}
    for verb in dict.fromkeys([GO, GET, DROP, *(action.verb for action in database.actions if action.verb)]):
        size = 1
        while verb + size < len(verbs) and verbs[verb + size].startswith(SYNONYM_PREFIX):
            size += 1
        if verb not in (GO, GET, DROP):
            gaps = (index for index in range(1, len(verbs)) if used_indices.isdisjoint(range(index, index + size)))
            if verb != next(gaps, None):
                return False
        used_indices.update(range(verb, verb + size))
    return not any(text for index, text in enumerate(verbs) if index not in used_indices)


def _depends_on_fallback(database: Database) -> bool:
    """Whether guards would make an item impossible to take, or every GET and DROP line of an item is a special case."""
    moved_by_command: dict[tuple[int, int], set[int]] = {}
    for head, continuations in group_continuations(database.actions):
        items = moved_by_command.setdefault((head.verb, head.noun), set())
        items.update(*map(_list_moved_items, [head, *continuations]))
    moved_items = {*items for items in moved_by_command.values()}
    nouns = database.index_words(database.nouns)
    guards = [
        (verb, number, number in moved_by_command[verb, noun])
        for number, item in enumerate(database.items)
        for verb in (GET, DROP)
        if item.word and (verb, noun := nouns.get(database.truncate_word(item.word), -1)) in moved_by_command
    ]
    has_untakeable_item = any(
        verb == GET and number not in moved_items and database.items[number].location != CARRIED
        for verb, number, _ in guards
    )
    return has_untakeable_item or (bool(guards) and not any(moves_item for *_, moves_item in guards))


def _list_moved_items(action: Action) -> Iterator[int]:
    """Yield the items that `action` can move into the inventory or, for DROP, out of it."""
    for operation, operands in opcodes.decode_results(action):
        if operation.name in ("get", "superget", "swap", "put_with") or (
            action.verb == DROP and operation.name == "drop"
        ):
            yield from operands
