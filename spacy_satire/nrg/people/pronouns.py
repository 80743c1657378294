"""Chooses whom a third-person pronoun means: salience proposes, and for "he" and "she" a ranker decides."""

from itertools import islice

from spacy_satire.nrg.rankers import Option, Rankers, bucket

from .chains import LOOK_BACK, Chain, Discourse
from .mentions import Kind, Mention

_SALIENCE = {"nsubj": 2.0, "nsubjpass": 1.7, "poss": 0.8, "dobj": 0.7, "dative": 0.7}
_SUBJECTS = ("nsubj", "nsubjpass")
_MAX_OPTIONS = 8


def find_antecedent(discourse: Discourse, position: int, rankers: Rankers) -> Chain | None:
    pronoun = discourse.mentions[position]
    seen: dict[Chain, list[Mention]] = {}
    best: dict[Chain, tuple[float, Mention]] = {}
    talked_about = discourse.named_in(discourse.quotes_from.get(pronoun.head, []))
    for candidate in discourse.mentions[max(0, position - LOOK_BACK) : position + 5]:
        chain = discourse.chain_of.get(candidate.head)
        if (
            chain
            and chain not in talked_about
            and chain.admits(pronoun)
            and _may_corefer(discourse, pronoun, candidate, chain)
        ):
            seen.setdefault(chain, []).append(candidate)
            salience = _salience(discourse, pronoun, candidate, chain)
            if chain not in best or salience > best[chain][0]:
                best[chain] = salience, candidate
    ranked = sorted(best, key=lambda chain: -best[chain][0])[:_MAX_OPTIONS]
    rule = next((chain for chain in ranked if chain.is_sure), None)
    if pronoun.gender is None or not ranked:
        is_blocked = rule and pronoun.plural and _things_intervene(discourse, best[rule][1], pronoun)
        return None if is_blocked else rule

    parse, i = discourse.parse, pronoun.head
    above = list(islice(parse.ancestors(i), 8))
    nearest = {chain: min(seen[chain], key=lambda m: (m.head > i, abs(m.head - i))) for chain in ranked}
    by_distance = sorted(ranked, key=lambda chain: (nearest[chain].head > i, abs(nearest[chain].head - i)))
    case = parse.deps[i] if parse.deps[i] in ("poss", "dobj", "pobj", *_SUBJECTS) else "object"
    # Whose the verbs above the pronoun are, the lowest first: it may be bound by them, or barred from them.
    doers = [
        [discourse.chain_of.get(s) for s in discourse.propositions[v].subjects]
        for v in above
        if v in discourse.propositions
    ]
    is_fronted = any(s > i for v in above if v in discourse.propositions for s in discourse.propositions[v].subjects)
    options: list[Option[Chain | None]] = [Option(None, "pronoun", [f"none {rule is None}"])]
    for rank, chain in enumerate(ranked):
        salience, salient = best[chain]
        of_salient = _where_it_is(discourse, salient, pronoun, case, above)
        is_nearest = salient is nearest[chain]
        of_nearest = of_salient if is_nearest else _where_it_is(discourse, nearest[chain], pronoun, case, above)
        features = [
            f"rule {chain is rule} {case}",
            f"rank {rank}",
            f"doer {[chain in subjects for subjects in doers[:3]]} {case}",
            f"doer {chain in doers[-1] if doers else None} {is_fronted} {nearest[chain].head > i}",
            f"names {bucket([m.kind for m in chain.mentions[:9]].count(Kind.NAME))} {min(len(salient.name), 2)}",
            f"behind {bucket(round(2 * (best[ranked[0]][0] - salience)))}",
            f"order {min(by_distance.index(chain), 4)} {case}",
            f"mentions {bucket(len(seen[chain]))} {any(m.kind is Kind.PRONOUN for m in seen[chain])}",
            f"gender {chain.gender} {chain.is_named} {pronoun.gender}",
            f"first {chain is discourse.chain_of.get(discourse.mentions[0].head)}",
            *_what_it_is(discourse, chain, pronoun),
            *["salient " + feature for feature in of_salient],
            *["nearest " + feature for feature in of_nearest],
        ]
        options.insert(0 if chain is rule else len(options), Option(chain, "pronoun", features))
    return rankers.choose(i, options)


def _what_it_is(discourse: Discourse, chain: Chain, pronoun: Mention) -> list[str]:
    parse, first = discourse.parse, chain.mentions[0]
    if first.kind is not Kind.NAME:
        return [f"noun {first.kind.name} {parse.tags[first.span[0]]}"]
    ending = "" if chain.gender else parse.lower[first.name[0]][-1]
    return [
        f"name {chain.is_sure} {parse.ents[first.name[-1]]}",
        f"name {chain.is_sure} {min(len(first.name), 3)}",
        f"ending {ending} {pronoun.gender}",
    ]


def _where_it_is(discourse: Discourse, mention: Mention, pronoun: Mention, case: str, above: list[int]) -> list[str]:
    parse, i, j = discourse.parse, pronoun.head, mention.head
    while parse.deps[j] == "appos" and j - mention.head > -20:
        j = parse.heads[j]
    dep, head = parse.deps[j], parse.heads[j]
    apart = min(discourse.sentence[i] - discourse.sentence[j], 3)
    # How far above the pronoun the mention's own head is: a subject binds the pronouns under its verb.
    height = above.index(head) if head in above else None
    before, after = parse.neighbour_word(mention.span[0], -1), parse.neighbour_word(mention.span[1] - 1, 1)
    return [
        f"role {dep} {case} {min(apart, 1)}",
        f"clause {dep} {parse.deps[head]} {min(apart, 1)}",
        f"apart {apart} {j > i} {case}",
        f"gap {bucket(abs(i - j))} {case}",
        f"height {height} {dep in _SUBJECTS} {case}",
        f"above {j in above} {height is not None} {dep} {parse.deps[parse.heads[i]]}",
        f"before {before if len(before) < 6 else ''}",
        f"after {after if len(after) < 4 else ''}",
        f"quoted {j in discourse.quote_at} {i in discourse.quote_at} {j in discourse.quotes_from}",
        f"parallel {parse.lower[head][:4] == parse.lower[parse.heads[i]][:4]} {dep == parse.deps[i]}",
    ]


def _may_corefer(discourse: Discourse, pronoun: Mention, candidate: Mention, chain: Chain) -> bool:
    parse, i = discourse.parse, pronoun.head
    if candidate.head > i and (discourse.sentence[candidate.head] != discourse.sentence[i] or parse.deps[i] == "ROOT"):
        return False
    if candidate.head > i and parse.deps[i] == "nsubj" and parse.deps[parse.heads[i]] == "ROOT":
        return False
    if not chain.is_sure and candidate.head in discourse.quote_at and i not in discourse.quote_at:
        return False
    if candidate.span[0] <= i < candidate.span[1]:  # "his daughter"
        return False
    if parse.deps[i] in ("dobj", "dative") and not parse.lower[i].endswith(("self", "selves")):
        subject = parse.child(parse.heads[i], ("nsubj",))
        if subject is not None and discourse.chain_of.get(subject) is chain:  # "Lee hired him"
            return False
    quote = discourse.quote_at.get(i)
    is_whole_quote = quote is not None and parse.words[quote.span[0]][0].isupper()
    if quote and is_whole_quote and quote.source is not None and parse.words[i - 1] != "[":
        return discourse.chain_of.get(quote.source) is not chain  # speakers call themselves "I"
    return True


def _salience(discourse: Discourse, pronoun: Mention, candidate: Mention, chain: Chain) -> float:
    parse, i, j = discourse.parse, pronoun.head, candidate.head
    role = parse.deps[parse.heads[j] if parse.deps[j] == "appos" else j]
    score = _SALIENCE.get(role, 0.0) - 0.01 * abs(i - j)
    # Past two sentences, distance counts for little: a long quote should not push its speaker away.
    between = abs(discourse.sentence[i] - discourse.sentence[j])
    score -= 1.0 * min(between, 2) + 0.3 * max(0, between - 2)
    score += 0.8 * chain.is_named + 1.0 * (chain.gender is not None and chain.gender == pronoun.gender)
    score -= 1.5 * (j > i) + 1.0 * (not chain.is_sure)
    if j in discourse.quote_at and i not in discourse.quote_at:
        score -= 3.0
    if parse.deps[j] in ("nsubj", "nsubjpass") and parse.heads[j] in (
        parse.heads[i],
        parse.heads[parse.heads[i]],
    ):
        score += 1.0
    return score


def _things_intervene(discourse: Discourse, group: Mention, pronoun: Mention) -> bool:
    """Whether "they" more likely means things, or people who are too far back."""
    parse = discourse.parse
    if discourse.sentence[pronoun.head] - discourse.sentence[group.head] > 2:
        return True
    group_is_subject = parse.deps[group.head].startswith("nsubj")
    return any(
        parse.tags[i] == "NNS" and i not in discourse.by_head and parse.deps[i].startswith("nsubj")
        for i in range(max(group.head, pronoun.head - 100) + 1, pronoun.head)
    ) or (not group_is_subject and discourse.sentence[pronoun.head] - discourse.sentence[group.head] > 1)
