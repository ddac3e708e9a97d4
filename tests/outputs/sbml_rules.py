"""Integrates an SBML model of rate and assignment rules: libSBML reads it, and SciPy solves it."""

import operator
from collections.abc import Callable
from typing import Any

import libsbml
from scipy.integrate import solve_ivp

Formula = Callable[[dict[str, float]], float]
OPERATORS: dict[int, Callable[[float, float], Any]] = {
    libsbml.AST_PLUS: operator.add, libsbml.AST_MINUS: operator.sub,
    libsbml.AST_TIMES: operator.mul, libsbml.AST_DIVIDE: operator.truediv,
    libsbml.AST_FUNCTION_POWER: operator.pow, libsbml.AST_RELATIONAL_GT: operator.gt}


def read(path: str) -> Any:
    """The document, which must be consistent but for the data's undeclared units."""
    document = libsbml.readSBML(path)
    document.checkConsistency()
    problems = [document.getError(i) for i in range(document.getNumErrors())]
    assert not [p.getMessage() for p in problems if p.isError() or p.isFatal()
                or "unit" not in p.getShortMessage().lower()]
    return document


def formula(node: Any) -> Formula:
    if node.isNumber():
        number = float(node.getValue())
        return lambda _: number
    if node.getType() == libsbml.AST_NAME_TIME:
        return operator.itemgetter("the time")
    if node.isName():
        return operator.itemgetter(node.getName())
    parts = [formula(node.getChild(i)) for i in range(node.getNumChildren())]
    if node.isPiecewise():
        then, condition, otherwise = parts
        return lambda values: then(values) if condition(values) else otherwise(values)
    apply = OPERATORS[node.getType()]
    left, right = parts
    return lambda values: float(apply(left(values), right(values)))


def integrate(document: Any, times: list[float]) -> dict[str, list[float]]:
    """Every variable's course. An assignment may use only those before it."""
    model = document.getModel()
    constants = {p.getId(): p.getValue() for p in model.getListOfParameters() if p.getConstant()}
    rules = model.getListOfRules()
    rates = {r.getVariable(): formula(r.getMath()) for r in rules if r.isRate()}
    assigned = {r.getVariable(): formula(r.getMath()) for r in rules if r.isAssignment()}

    def values_at(time: float, state: list[float]) -> dict[str, float]:
        values = constants | {"the time": time} | dict(zip(rates, map(float, state)))
        for name, value in assigned.items():
            values[name] = value(values)
        return values

    def slopes(time: float, state: list[float]) -> list[float]:
        values = values_at(time, state)
        return [rate(values) for rate in rates.values()]

    start = [model.getSpecies(name).getInitialAmount() for name in rates]
    states = solve_ivp(slopes, (0, times[-1]), start, "LSODA", times, rtol=1e-10, atol=1e-11).y.T
    rows = [values_at(time, state) for time, state in zip(times, states)]
    return {name: [row[name] for row in rows] for name in rows[0]}
