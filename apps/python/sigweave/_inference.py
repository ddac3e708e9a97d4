"""The commands that give a run."""
# Written by scripts/keywords.py from `sigweave --describe`: do not edit.
from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ._call import Command, File, Table, Values
from ._run import Run


def merge(
    parts: File | Sequence[File], *, out: File, overwrite: bool | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> Run:
    """Join the parts of an ensemble that a job array trained.

    Args:
        parts: results of seldom that differ only in part
        out: the joined result
        overwrite: replace the output if it exists
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The run.
    """
    keywords = locals().copy()
    command = Command("merge", positional=["parts"])
    return Run(command.file(keywords, "out"))


def pbtn(
    data: Table, *, out: File, overwrite: bool | None = None,
    protocol: Literal["fast", "paper"] | None = None, prior: Table | None = None,
    resume: bool | None = None, generations: int | None = None, rhat: float | None = None,
    effective_samples: float | None = None, threshold: Values | None = None,
    discretise: Literal["auto", "split", "controls"] | None = None,
    drop_outliers: bool | None = None, graded: bool | None = None,
    receptors: Literal["held", "modelled"] | None = None, gamma: float | None = None,
    edge_q: float | None = None, edge_s: float | None = None, activating: float | None = None,
    prior_weight: float | None = None, self_edges: bool | None = None,
    basal_rate: float | None = None, basal_shape: float | None = None,
    constitutive: float | None = None, receptor_share: float | None = None,
    steps_n: int | None = None, steps_p: float | None = None, misreading: float | None = None,
    learn_start: bool | None = None,
    likelihood: Literal["paths", "exact", "particles"] | None = None, particles: int | None = None,
    sets: int | None = None, subpopulations: int | None = None, chains: int | None = None,
    temperatures: int | None = None, least_heat: float | None = None, sweeps: int | None = None,
    crossover: float | None = None, migration: float | None = None, warm_up: int | None = None,
    first_heat: float | None = None, seed: int | None = None, delta: float | None = None,
    score: Literal["probability", "median"] | None = None, cell_line: str | None = None,
    signals: Table | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, stimulus: Values | None = None,
    exclude_signal: Values | None = None, exclude_treatment: Values | None = None,
    exclude_condition: Values | None = None, exclude_time: Values | None = None,
    exclude_rows: Values | None = None, correct_loading: bool | None = None,
    correct_batch: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None, ranks: int = 1,
) -> Run:
    """Sample a posterior over Boolean networks from knock-down time courses.

    Args:
        data: measurements, as MIDAS, or a wide or long table
        out: the result file
        overwrite: replace the output if it exists
        protocol: fast|paper: the default, or the paper's priors, likelihood and sampler (default:
            fast)
        prior: edges to expect: SIF, an edge list or a matrix
        resume: continue a stopped run, or extend a finished one
        generations: stop here if not converged (default: 20000; paper: 1000000)
        rhat: converged means every R-hat is under this (default: 1.01)
        effective_samples: and every effective sample size over this (default: 400)
        threshold: [SIGNAL=]X: a reading above this is on
        discretise: auto|split|controls: cut a signal where it splits best, or midway between its
            controls; auto splits those that have two clear groups (default: auto; paper: controls)
        drop_outliers: take a reading far outside all others of its signal as missing (default: on;
            paper: off)
        graded: count a value near its threshold for less (default: on; paper: off)
        receptors: held|modelled: what becomes of a node that is never read as off (default: held)
        gamma: the steepness of a node's response (default: 1.8)
        edge_q: the shape q of the weights' prior (default: 0.5; paper: 1)
        edge_s: its width s; auto is 0.7, and less above 7 nodes (default: auto; paper: 1)
        activating: the prior share of positive weights (default: 0.7; paper: 0.5)
        prior_weight: the mean weight of a prior edge (default: 3)
        self_edges: let a node act on itself (default: on)
        basal_rate: r0 of the basal weights' gamma prior (default: 4; paper: 8)
        basal_shape: its shape s0 (default: 7; paper: 16)
        constitutive: the prior share of positive basal weights (default: 0.05; paper: 0)
        receptor_share: the prior share of nodes that are always on, with no parents (default: 0.35;
            paper: 0)
        steps_n: n of the binomial prior on an interval's steps (default: 20)
        steps_p: its p (default: 0.3)
        misreading: the chance that a reading is wrong; auto learns it (default: auto; paper: 0)
        learn_start: learn each node's chance of starting on (default: on; paper: off)
        likelihood: paths|exact|particles: sample the unseen states, sum over them, or simulate them
            (default: paths; paper: particles)
        particles: simulations a series (default: 128)
        sets: sets of subpopulations, which never meet (default: 2)
        subpopulations: in each set (default: 2; paper: 3)
        chains: in each subpopulation (default: 2; paper: 4)
        temperatures: copies of each subpopulation, which heed the readings less and less (default:
            1)
        least_heat: the readings' weight in the last (default: 0.25)
        sweeps: over all parameters in a generation; 0 mutates just one (default: 5; paper: 0)
        crossover: its chance in each generation (default: 0.3)
        migration: its chance in each generation (default: 0.1; paper: 0.05)
        warm_up: generations that are never kept (default: 100; paper: 5000)
        first_heat: the readings' weight as the warm-up begins (default: 0.06; paper: 1)
        seed: of all random numbers (default: 1)
        delta: the least |w| that counts as an edge (default: 1)
        score: probability|median: rank edges by the chance that |w| is over delta, or by |median w|
            (default: probability; paper: median)
        cell_line: the one to use, if the file has several
        signals: each signal's protein, gene, site and effect, and whether it is a phenotype
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        stimulus: a treatment that is a stimulus despite its final i
        exclude_signal: leave out a signal
        exclude_treatment: leave out every row with this treatment
        exclude_condition: A,B: leave out the experiment with just these treatments, or 'control'
        exclude_time: leave out a time
        exclude_rows: ID=TEXT: leave out rows by an ID: column, such as blank wells
        correct_loading: divide each sample by its median ratio to the other samples
        correct_batch: remove the effects of the batches that this ID: column names
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The run.
    """
    keywords = locals().copy()
    command = Command("pbtn", positional=["data"], resumable=True)
    return Run(command.file(keywords, "out"))


def resume(
    run: File, *, members: int | None = None, generations: int | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None, ranks: int = 1,
) -> Run:
    """Continue or extend a result, with the data and settings that it holds.

    Args:
        run: a result of seldom or pbtn, which is replaced
        members: seldom: models in all (default: 100, or as it has)
        generations: pbtn: stop here if not converged (default: as for pbtn)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The run.
    """
    keywords = locals().copy()
    command = Command("resume", positional=["run"], resumable=True)
    return Run(command.file(keywords, "run"))


def seldom(
    data: Table, more: Table | Sequence[Table] | None = None, *, out: File,
    overwrite: bool | None = None, members: int | None = None, resume: bool | None = None,
    part: int | None = None, protocol: Literal["fast", "paper"] | None = None,
    max_in_degree: int | None = None, seed: int | None = None, prior: Table | None = None,
    network: Table | None = None, dose: Values | None = None, pre_incubation: float | None = None,
    inhibitor_form: Literal["learned", "production", "activity", "rate"] | None = None,
    inhibitor_strength: float | None = None,
    scale: Literal["auto", "log", "linear", "maximum"] | None = None, reduce: bool | None = None,
    evaluations: int | None = None, recipe: Values | None = None, cell_line: str | None = None,
    signals: Table | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, stimulus: Values | None = None,
    exclude_signal: Values | None = None, exclude_treatment: Values | None = None,
    exclude_condition: Values | None = None, exclude_time: Values | None = None,
    exclude_rows: Values | None = None, correct_loading: bool | None = None,
    correct_batch: str | None = None, panel: bool | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None, ranks: int = 1,
) -> Run:
    """Train an ensemble of logic-based ODE models on time courses.

    Args:
        data: measurements, as MIDAS, or a wide or long table
        more: with panel, further data files
        out: the result file
        overwrite: replace the output if it exists
        members: models in the ensemble (default: 100)
        resume: continue a stopped run, or extend a finished one
        part: train the I-th block of N members, for `merge` (default: 0)
        protocol: fast|paper: the default, or the paper's steps as published (default: fast)
        max_in_degree: the most regulators of a signal (default: 4, and up to 2 more treatments)
        seed: of all random numbers (default: 1)
        prior: edges to prefer: SIF, an edge list or a matrix
        network: the only edges; its unmeasured nodes become hidden states
        dose: INPUT=LOW,HIGH: stimulus columns that are rising doses of one input
        pre_incubation: how long before time zero the inhibitors were added (default: 0)
        inhibitor_form: learned|production|activity|rate: what a drug blocks: its target's
            production, outgoing activity or rate of change (default: learned)
        inhibitor_strength: the share that a full dose blocks (default: learned; 0.9 in the paper
            protocol)
        scale: auto|log|linear|maximum: how values are mapped into the model's 0 to 1 (default:
            auto)
        reduce: remove the edges that a member does not need (default: on)
        evaluations: the paper protocol's budget for a search, and again for its reduction (default:
            20000)
        recipe: NAME=VALUE: for experts: change one of the method's constants
        cell_line: the one to use, if the file has several
        signals: each signal's protein, gene, site and effect, and whether it is a phenotype
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        stimulus: a treatment that is a stimulus despite its final i
        exclude_signal: leave out a signal
        exclude_treatment: leave out every row with this treatment
        exclude_condition: A,B: leave out the experiment with just these treatments, or 'control'
        exclude_time: leave out a time
        exclude_rows: ID=TEXT: leave out rows by an ID: column, such as blank wells
        correct_loading: divide each sample by its median ratio to the other samples
        correct_batch: remove the effects of the batches that this ID: column names
        panel: take all the cell lines together
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The run.
    """
    keywords = locals().copy()
    command = Command("seldom", positional=["data", "more"], resumable=True)
    return Run(command.file(keywords, "out"))
