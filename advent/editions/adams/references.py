"""What a database's actions and header refer to, and where the actions move items."""

from collections.abc import Iterator

from advent.editions.adams import opcodes
from advent.editions.adams.analysis import DatabaseAnalysis
from advent.editions.adams.database import ANY_NOUN, AUTOMATIC, CARRIED_ALIAS, DROP, GET, GO, LAMP, group_continuations
from advent.editions.adams.opcodes import Instruction, OperandKind
from advent.editions.references import ROOM, Placement, Reference, RuleDescription, Target
from advent.model.travel import CARRIED, NOWHERE
from advent.model.vocabulary import WordKind

_WORD_KINDS = {OperandKind.ITEM: WordKind.OBJECT, OperandKind.MESSAGE: WordKind.MESSAGE}
_REQUIRING_CONDITIONS = ("carried", "here", "present")


def describe_rules(analysis: DatabaseAnalysis) -> RuleDescription:
    references, effects = [*_list_builtin_references(analysis)], []
    for head, continuations in group_continuations(analysis.database.actions):
        command, head_conditions = analysis.format_command(head), opcodes.decode_conditions(head)
        words: list[Target] = [] if head.verb == AUTOMATIC else [(WordKind.VERB, head.verb)]
        words += [(WordKind.OTHER, head.noun)] if words and head.noun != ANY_NOUN else []
        for action in head, *continuations:
            conditions, results = opcodes.decode_conditions(action), [*opcodes.decode_results(action)]
            if not conditions and not results:
                continue
            all_conditions = [*head_conditions, *conditions]
            items = _select_first_operands(all_conditions, _REQUIRING_CONDITIONS)
            room = next(iter(_select_first_operands(all_conditions, ("at",))), None)
            label = command if action is head else f"{command}, continued"
            targets = *words, *(*_list_targets(analysis, instruction) for instruction in (*conditions, *results))
            text = f"{label}: {analysis.format_line(conditions, results)}"
            references.append(Reference("rule", text, targets, action.line, room, items))
            for item, destination in (*_list_moves(result, room) for result in results):
                others = tuple(other for other in items if other != item)
                effects.append(
                    Placement(item=item, room=destination, cause=command, required_items=others, line=action.line)
                )
    return RuleDescription(tuple(references), tuple(effects))


def _select_first_operands(conditions: list[Instruction], names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(operands[0] for operation, operands in conditions if operation.name in names))


def _list_targets(analysis: DatabaseAnalysis, instruction: Instruction) -> Iterator[Target]:
    operation, operands = instruction
    for kind, value in zip(operation.operand_kinds, operands, strict=True):
        if kind is OperandKind.ROOM:
            yield ROOM, value
        elif kind in _WORD_KINDS:
            yield _WORD_KINDS[kind], value
    if operation.name == "refill_lamp":
        yield WordKind.OBJECT, LAMP
    elif operation.name == "die":
        yield ROOM, len(analysis.database.rooms) - 1


def _list_moves(result: Instruction, player_room: int | None) -> list[tuple[int, int | None]]:
    """Return each item that `result` moves, with its destination, or None if that is known only in play."""
    match result.operation.name, result.operands:
        case "put", (item, room):
            return [(item, CARRIED if room == CARRIED_ALIAS else room)]
        case "drop", (item,):
            return [(item, player_room)]
        case "get" | "superget", (item,):
            return [(item, CARRIED)]
        case "destroy" | "destroy2", (item,):
            return [(item, NOWHERE)]
        case "swap", (item, other_item):
            return [(item, None), (other_item, None)]
        case "put_with", (item, _):
            return [(item, None)]
        case "refill_lamp", _:
            return [(LAMP, CARRIED)]
    return []


def _list_builtin_references(analysis: DatabaseAnalysis) -> Iterator[Reference]:
    database = analysis.database
    for room, purpose in (
        (database.start, "the player starts here"),
        (database.treasury, "treasures score here"),
        (len(database.rooms) - 1, "the player goes here on dying"),
    ):
        yield Reference("landmark", purpose, ((ROOM, room),), room=room)
    yield Reference("rule", "interpreter: this object gives light", ((WordKind.OBJECT, LAMP),))
    for verb, purpose in (GO, "moves by the compass"), (GET, "takes an object"), (DROP, "drops an object"):
        yield Reference("rule", f"interpreter: this verb {purpose}", ((WordKind.VERB, verb),))
    nouns = database.index_words(database.nouns)
    for number, item in enumerate(database.items):
        if item.word and (noun := nouns.get(database.truncate_word(item.word))):
            targets = (WordKind.OTHER, noun), (WordKind.OBJECT, number)
            yield Reference("vocabulary", f'{item.word} takes and drops "{item.name}"', targets, item.line)
    printed_numbers = set(analysis.list_printed_messages())
    for number, message in enumerate(database.messages):
        if number not in printed_numbers:  # the cave leaves these out
            yield Reference("definition", message.text, ((WordKind.MESSAGE, number),), message.line)
