"""One round of Leiden-style search: move nodes, refine the communities, aggregate, and repeat on the smaller graph.

This is plain Python that Numba can compile. Numba's disk cache watches only this file, so it is all here.
The formula enters as two functions, which `programs` writes:
`terms` fills rows of `shares` from rows of `sums`, and `outer` turns rows of totals into values.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy import ndarray as Array

# What a move changes in the communities' shares of the totals:
ADDITIVE = 0  # two shares, each a function of sums that add up
LOCAL = 1  # two shares, for which the members must be visited
PAIRED = 2  # also the terms that linked communities have with those two
GLOBAL = 3  # any share

_TOLERANCE = 1e-13
_MAX_VISITS_PER_NODE = 50


class Level(NamedTuple):
    """A graph whose nodes are sets of the original nodes."""

    start: Array
    column: Array
    links: Array  # the edge columns of each entry
    own: Array  # each node's sums as a community of its own: the edge columns, then size, volume and the rest


class Formula(NamedTuple):
    mode: int
    stages: int
    constants: Array
    least: Array  # for each total, whether it is a least value and not a sum
    paired: Array  # for each total, whether the shares count each term twice


class Members(NamedTuple):
    """The communities as linked lists of the original nodes. Empty in the additive mode."""

    start: Array
    column: Array
    weight: Array
    strength: Array
    inside: Array
    label: Array  # -1 for a node that is on its way between communities
    first: Array
    after: Array
    before: Array
    between: Array
    linked: Array  # the communities for which `between` is set, and last their number
    part_first: Array  # the same lists for the nodes of the current level
    part_after: Array


class State(NamedTuple):
    """`sums` and `shares` have a row per community, and then scratch rows."""

    label: Array
    sums: Array
    shares: Array
    totals: Array  # the sums of the defined shares, then K, then the number of undefined shares
    trees: Array  # a tournament over the shares of each least value
    trials: Array  # rows of totals, as `outer` reads them
    values: Array
    candidates: Array
    position: Array  # of each community among the candidates, or -1
    links: Array  # from the moving node to each candidate


def improve(
    terms: Any, outer: Any, graph: Level, formula: Formula, labels: Array, random: Array, budget: Array
) -> tuple[float, float]:
    """Improve `labels` in place while `budget` lasts. Returns the number of undefined shares, and the value."""
    level, part_of, label = graph, np.arange(len(labels)), labels.copy()
    while True:
        count = len(label)
        members = _members(graph, formula.mode != ADDITIVE, part_of, label)
        state = _state(level, formula, terms, label, members)
        _move_nodes(level, formula, terms, outer, state, members, label[:0], random, budget)
        if budget[0] <= 0 or _renumber(label) == count:
            break
        parts = np.arange(count)
        members = _members(graph, formula.mode != ADDITIVE, part_of, parts)
        state = _state(level, formula, terms, parts, members)
        _move_nodes(level, formula, terms, outer, state, members, label, random, budget)
        if _renumber(parts) == count:
            parts = label
        level = _aggregate(level, parts)
        coarse = np.empty(len(level.own), np.int64)
        for node in range(count):
            coarse[parts[node]] = label[node]
        for node in range(len(labels)):
            part_of[node] = parts[part_of[node]]
        label = coarse
    for node in range(len(labels)):
        labels[node] = label[part_of[node]]
    state = _state(level, formula, terms, label, _members(graph, formula.mode != ADDITIVE, part_of, label))
    outer(1, state.trials[-1:], formula.constants, state.values)
    return state.totals[-1], state.values[0]


def _below(limit: int, random: Array) -> int:
    """Park and Miller's generator, which gives the same numbers with and without Numba."""
    random[0] = random[0] * 48271 % 2147483647
    return random[0] * limit >> 31


def _renumber(label: Array) -> int:
    new, count = np.full(len(label), -1), 0
    for node in range(len(label)):
        if new[label[node]] < 0:
            new[label[node]] = count
            count += 1
        label[node] = new[label[node]]
    return count


def _lists(group: Array, count: int) -> tuple[Array, Array]:
    """Each group's first member, and each member's next, or -1."""
    first, after = np.full(count, -1), np.full(len(group), -1)
    for node in range(len(group) - 1, -1, -1):
        after[node], first[group[node]] = first[group[node]], node
    return first, after


def _aggregate(level: Level, parts: Array) -> Level:
    count, width = parts.max() + 1, level.links.shape[1]
    first, after = _lists(parts, count)
    start, entry_of, used = np.full(count + 1, 0), np.full(count, -1), 0
    column, links = np.empty(len(level.column), np.int32), np.zeros(level.links.shape)
    own = np.zeros((count, level.own.shape[1]))
    for part in range(count):
        node = first[part]
        while node >= 0:
            for k in range(own.shape[1]):
                own[part, k] += level.own[node, k]
            for edge in range(level.start[node], level.start[node + 1]):
                other = parts[level.column[edge]]
                if other == part:
                    for k in range(width):
                        own[part, k] += level.links[edge, k]
                    continue
                if entry_of[other] < start[part]:
                    entry_of[other], column[used] = used, other
                    used += 1
                for k in range(width):
                    links[entry_of[other], k] += level.links[edge, k]
            node = after[node]
        start[part + 1] = used
    return Level(start, column[:used], links[:used], own)


def _members(graph: Level, needed: bool, part_of: Array, label: Array) -> Members:
    nodes, count = (len(part_of), len(label)) if needed else (0, 0)
    part_first, part_after = _lists(part_of[:nodes], count)
    strength, inside, weight = np.zeros(nodes), np.zeros(nodes), np.zeros(graph.start[nodes])
    for node in range(nodes):
        inside[node], strength[node] = graph.own[node, 0], graph.own[node, graph.links.shape[1] + 1]
    for edge in range(len(weight)):
        weight[edge] = graph.links[edge, 0]
    members = Members(
        graph.start, graph.column, weight, strength, inside, np.full(nodes, -1), np.full(count, -1),
        np.full(nodes, -1), np.full(nodes, -1), np.zeros(count), np.full(count + 1, 0), part_first, part_after,
    )  # fmt: skip
    for part in range(count):
        _relink(members, part, label[part], 1.0)
    return members


def _relink(members: Members, part: int, community: int, sign: float) -> None:
    """Put a node of the current level into a community's list (sign 1), or take it out (sign -1)."""
    node = members.part_first[part]
    while node >= 0:
        if sign > 0:
            left, right, members.label[node] = -1, members.first[community], community
            members.before[node], members.after[node] = left, right
            new_right, new_left = node, node
        else:
            left, right, members.label[node] = members.before[node], members.after[node], -1
            new_right, new_left = right, left
        if left >= 0:
            members.after[left] = new_right
        else:
            members.first[community] = new_right
        if right >= 0:
            members.before[right] = new_left
        for edge in range(members.start[node], members.start[node + 1]):
            if members.label[members.column[edge]] == community:
                members.inside[node] += sign * members.weight[edge]
                members.inside[members.column[edge]] += sign * members.weight[edge]
        node = members.part_after[node]


def gather_links(community: int, members: Members) -> tuple[int, int]:
    """Set `between` for one community. Returns the number of linked communities, and of steps taken."""
    for index in range(members.linked[-1]):
        members.between[members.linked[index]] = 0.0
    count, steps, node = 0, 0, members.first[community]
    while node >= 0:
        for edge in range(members.start[node], members.start[node + 1]):
            other = members.label[members.column[edge]]
            if other >= 0 and other != community and members.weight[edge] > 0.0:
                if members.between[other] == 0.0:
                    members.linked[count] = other
                    count += 1
                members.between[other] += members.weight[edge]
        steps += members.start[node + 1] - members.start[node]
        node = members.after[node]
    members.linked[-1] = count
    return count, steps


def weight_of(i: int, j: int, members: Members) -> float:
    low, high = members.start[i], members.start[i + 1]
    while low < high:
        middle = (low + high) // 2
        if members.column[middle] == j:
            return members.weight[middle]
        low, high = (middle + 1, high) if members.column[middle] < j else (low, middle)
    return 0.0


def _state(level: Level, formula: Formula, terms: Any, label: Array, members: Members) -> State:
    count, width, kinds = len(label), level.links.shape[1], len(formula.least)
    most = 3  # candidates: besides the neighbours' communities, the node's own, an empty one and a random one
    for node in range(count):
        most = max(most, level.start[node + 1] - level.start[node] + 3)
    state = State(
        label, np.zeros((count + most + 2, level.own.shape[1])), np.zeros((count + most + 2, kinds)),
        np.zeros(kinds + 2), np.zeros((kinds, 2 * count)), np.zeros((2 * most + 1, kinds + 2)),
        np.zeros(2 * most), np.full(most, 0), np.full(count, -1), np.zeros((most, width)),
    )  # fmt: skip
    for node in range(count):
        for k in range(level.own.shape[1]):
            state.sums[label[node], k] += level.own[node, k]
        for edge in range(level.start[node], level.start[node + 1]):
            if label[level.column[edge]] == label[node]:
                for k in range(width):
                    state.sums[label[node], k] += level.links[edge, k]
    _recount(formula, terms, state, members)
    return state


def _recount(formula: Formula, terms: Any, state: State, members: Members) -> int:
    """Compute every share and total afresh, also into the last row of `trials`. Returns the steps taken."""
    count, kinds, size, steps = len(state.label), len(formula.least), state.links.shape[1], 0
    current, totals = state.trials[-1], state.totals
    totals[kinds] = 0.0
    for community in range(count):
        totals[kinds] += state.sums[community, size] > 0.0
    current[kinds] = totals[kinds]
    for _ in range(formula.stages):
        steps += terms(0, count, 0, state.sums, state.shares, current, formula.constants, members)
        totals[-1] = 0.0
        for k in range(kinds):
            totals[k] = 0.0
            for community in range(count):
                share = state.shares[community, k]
                totals[k if share == share else -1] += (0.5 if formula.paired[k] else 1.0) * (
                    share if share == share else 1.0
                )
            current[k] = totals[k]
            if formula.least[k]:
                tree = state.trees[k]
                for community in range(count):
                    tree[count + community] = _entry(state.shares[community, k], state.sums[community, size])
                for index in range(count - 1, 0, -1):
                    tree[index] = min(tree[2 * index], tree[2 * index + 1])
                current[k] = tree[1]
    current[-1] = totals[-1]
    return steps


def _entry(share: float, size: float) -> float:
    return share if size > 0.0 and share == share else np.inf


def _move_nodes(
    level: Level,
    formula: Formula,
    terms: Any,
    outer: Any,
    state: State,
    members: Members,
    within: Array,
    random: Array,
    budget: Array,
) -> None:
    """Move nodes while that gains. Given `within`, only merge lone nodes, inside the communities that it labels."""
    label, candidates, position, links = state.label, state.candidates, state.position, state.links
    count, width, refining = len(label), links.shape[1], len(within) > 0
    queue, queued, population = np.full(count, 0), np.full(count, 1), np.full(count, 0)
    for node in range(count):
        place = _below(node + 1, random)
        queue[node], queue[place] = queue[place], node
        population[label[node]] += 1
    vacant, vacancies = np.full(count, 0), 0
    for community in range(count):
        vacant[vacancies] = community
        vacancies += population[community] == 0
    head, waiting = 0, count
    for _ in range(_MAX_VISITS_PER_NODE * count):
        if waiting == 0 or budget[0] <= 0:
            break
        node = queue[head]
        head, waiting, queued[node], home = (head + 1 if head + 1 < count else 0), waiting - 1, 0, label[node]
        if refining and population[home] > 1:
            continue
        candidates[0], position[home], found = home, 0, 1
        for edge in range(level.start[node], level.start[node + 1]):
            neighbour = level.column[edge]
            if refining and within[neighbour] != within[node]:
                continue
            community = label[neighbour]
            if position[community] < 0:
                position[community], candidates[found] = found, community
                found += 1
            for k in range(width):
                links[position[community], k] += level.links[edge, k]
        if not refining:
            if population[home] > 1:
                candidates[found] = vacant[vacancies - 1]
                found += 1
            stranger = label[_below(count, random)]  # the best community need not be connected
            if position[stranger] < 0:
                candidates[found] = stranger
                found += 1
        target = (
            _move(level.own, formula, terms, outer, state, members, node, found, budget)
            if found > 1
            else home
        )
        for index in range(found):
            position[candidates[index]] = -1
            for k in range(width):
                links[index, k] = 0.0
        if target == home:
            continue
        vacancies -= population[target] == 0
        label[node] = target
        population[target] += 1
        population[home] -= 1
        if population[home] == 0:
            vacant[vacancies] = home
            vacancies += 1
        for edge in range(level.start[node], level.start[node if refining else node + 1]):
            neighbour = level.column[edge]
            if not queued[neighbour] and label[neighbour] != target:
                queue[(head + waiting) % count], queued[neighbour] = neighbour, 1
                waiting += 1


def _move(
    own: Array, formula: Formula, terms: Any, outer: Any, state: State, members: Members, node: int, found: int,
    budget: Array,
) -> int:  # fmt: skip
    """Take the node out of the first candidate, try it in each, and leave it in the best, which is returned."""
    sums, shares, totals, trials, candidates = (
        state.sums,
        state.shares,
        state.totals,
        state.trials,
        state.candidates,
    )
    count, width, kinds, home = len(state.label), state.links.shape[1], len(formula.least), candidates[0]
    rest, spare = count + found, count + found + 1  # row count + i is candidate i with the node
    for k in range(sums.shape[1]):
        sums[count, k] = sums[home, k]
        sums[rest, k] = sums[home, k] - own[node, k] - (2.0 * state.links[0, k] if k < width else 0.0)
        for i in range(1, found):
            sums[count + i, k] = (
                sums[candidates[i], k] + own[node, k] + (2.0 * state.links[i, k] if k < width else 0.0)
            )
    for k in range(sums.shape[1]):
        sums[home, k] = sums[rest, k] if sums[rest, width] > 0.0 else 0.0
    if formula.mode == ADDITIVE:
        terms(count, found + 1, count, sums, shares, totals, formula.constants, members)
        _copy(shares, rest, home)
    else:
        _relink(members, node, home, -1.0)
        for i in range(found):
            candidate = candidates[i]
            if formula.mode == PAIRED or (formula.mode == LOCAL and i == 0):
                budget[0] -= terms(candidate, 1, candidate, sums, shares, totals, formula.constants, members)
            _copy(sums, candidate, spare)
            _copy(sums, count + i, candidate)
            _relink(members, node, candidate, 1.0)
            if formula.mode == GLOBAL:
                budget[0] -= _recount(formula, terms, state, members)
                _copy(trials, len(trials) - 1, i)
                for k in range(kinds + 2):
                    trials[found + i, k] = totals[k]
            else:
                budget[0] -= terms(candidate, 1, count + i, sums, shares, totals, formula.constants, members)
            _relink(members, node, candidate, -1.0)
            _copy(sums, spare, candidate)
    if formula.mode != GLOBAL:
        _total_trials(formula, state, found)
    best = _best_trial(formula, outer, state, found)
    target = candidates[best]
    _copy(sums, count + best, target)
    _copy(shares, count + best, target)
    for k in range(kinds):
        if formula.least[k]:
            _enter(state.trees[k], count + target, _entry(shares[target, k], 1.0))
    if formula.mode != ADDITIVE:
        _relink(members, node, target, 1.0)
    return target


def _copy(rows: Array, source: int, target: int) -> None:
    for k in range(rows.shape[1]):
        rows[target, k] = rows[source, k]


def _enter(tree: Array, index: int, value: float) -> None:
    tree[index] = value
    while index > 1:
        index //= 2
        tree[index] = min(tree[2 * index], tree[2 * index + 1])


def _total_trials(formula: Formula, state: State, found: int) -> None:
    """Row i of `trials` gets the totals with the node in candidate i. Row found + i has sums for least values."""
    shares, trials, candidates = state.shares, state.trials, state.candidates
    count, size, kinds, home = len(state.label), state.links.shape[1], len(formula.least), candidates[0]
    for i in range(found):
        trials[i, kinds] = (
            state.totals[kinds] + (state.sums[candidates[i], size] == 0.0) - (state.sums[home, size] == 0.0)
        )
        trials[i, kinds + 1] = state.totals[kinds + 1]
    for k in range(kinds):
        home_gain, home_undefined = _change(shares[home, k], shares[count, k])
        if formula.least[k]:
            _enter(state.trees[k], count + home, _entry(shares[home, k], state.sums[home, size]))
        for i in range(found):
            gain, undefined = _change(shares[candidates[i], k], shares[count + i, k])
            trials[i, k] = trials[found + i, k] = state.totals[k] + (gain - home_gain)
            trials[i, kinds + 1] += undefined - home_undefined
            if formula.least[k]:
                least, index = _entry(shares[count + i, k], 1.0), count + candidates[i]
                while index > 1:
                    least, index = min(least, state.trees[k, index ^ 1]), index // 2
                trials[i, k] = least


def _change(before: float, after: float) -> tuple[float, float]:
    """In a total, and in the number of undefined shares."""
    gain = (after if after == after else 0.0) - (before if before == before else 0.0)
    return gain, (0.0 if after == after else 1.0) - (0.0 if before == before else 1.0)


def _best_trial(formula: Formula, outer: Any, state: State, found: int) -> int:
    """Fewest undefined shares first, then the highest value. Takes that trial's totals over."""
    trials, values, kinds, best = state.trials, state.values, len(formula.least), 0
    rows = found
    # Few moves change a least value, so the same formula with means in their place breaks ties.
    for k in range(kinds):
        if formula.least[k]:
            rows = 2 * found
    for i in range(rows - found):
        trials[found + i, kinds] = trials[i, kinds]
        for k in range(kinds):
            trials[found + i, k] /= trials[i, kinds] if formula.least[k] else 1.0
    outer(rows, trials, formula.constants, values)
    for i in range(1, found):
        order = trials[best, kinds + 1] - trials[i, kinds + 1]
        if order == 0.0:
            order = _compare(values[i], values[best])
        if order == 0.0 and rows > found:
            order = _compare(values[found + i], values[found + best])
        if order == 0.0 and values[i] == -np.inf:
            order = trials[best, kinds] - trials[i, kinds]  # while nothing is defined, merge
        if order > 0.0:
            best = i
    for k in range(kinds + 2):
        is_least = k < kinds and formula.least[k]
        state.totals[k] = trials[found + best, k] * trials[best, kinds] if is_least else trials[best, k]
    return best


def _compare(first: float, second: float) -> float:
    if first == second or abs(first - second) <= _TOLERANCE * min(abs(first), abs(second)):
        return 0.0
    return 1.0 if first > second else -1.0
