"""The commands that give a table, a text or a file."""
# Written by scripts/keywords.py from `sigweave --describe`: do not edit.
from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import pandas as pd

from ._call import Command, File, Table, Values


def baseline(
    data: Table, *, method: str | None = None, out: File | None = None,
    overwrite: bool | None = None, binning: Literal["equal-frequency", "equal-width"] | None = None,
    bins: int | None = None, max_lag: int | None = None, cell_line: str | None = None,
    signals: Table | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, stimulus: Values | None = None,
    exclude_signal: Values | None = None, exclude_treatment: Values | None = None,
    exclude_condition: Values | None = None, exclude_time: Values | None = None,
    exclude_rows: Values | None = None, correct_loading: bool | None = None,
    correct_batch: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> pd.DataFrame:
    """Infer a network from mutual information or correlation alone.

    Args:
        data: measurements, as MIDAS, or a wide or long table
        method: clr|aracne|mrnet|mrnetb|tdaracne|mider|correlation: tdaracne and mider give directed
            edges (default: clr)
        out: the network: .tsv, .sif, .eda, .graphml or .dot
        overwrite: replace the output if it exists
        binning: equal-frequency|equal-width: for clr, aracne, mrnet and mrnetb (default:
            equal-frequency)
        bins: for the same; 0 is the root of the sample count (default: 0)
        max_lag: for tdaracne and mider (default: 3)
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

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("baseline", positional=["data"])
    return command.table(keywords, "out")


def compare(
    run: File | Sequence[File], *, out: File | None = None, overwrite: bool | None = None,
    effects: File | None = None, groups: Table | None = None, fdr: float | None = None,
    context: str | None = None, min_score: float | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> pd.DataFrame:
    """Show how cell lines differ, in their edges and in what treatments do.

    Args:
        run: a panel, or two results or more, such as one a cell line
        out: each edge's effect in each line (default: no file)
        overwrite: replace the output if it exists
        effects: also write each treatment's effect in each line
        groups: compare the groups of lines that its columns give, such as subtypes
        fdr: the false discovery rate at which differences are called (default: 0.1)
        context: weigh each edge by its effect under this stimulus
        min_score: call edges from this score (default: the method's)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("compare", positional=["run"])
    return command.table(keywords, "out")


def design(
    data: Table, *, out: File | None = None, overwrite: bool | None = None,
    conditions: Values | None = None, times: Values | None = None, cell_line: str | None = None,
    signals: Table | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, stimulus: Values | None = None,
    exclude_signal: Values | None = None, exclude_treatment: Values | None = None,
    exclude_condition: Values | None = None, exclude_time: Values | None = None,
    exclude_rows: Values | None = None, correct_loading: bool | None = None,
    correct_batch: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> pd.DataFrame:
    """Write a design file to edit and give to predict.

    Args:
        data: measurements, or a result file (.h5)
        out: the design (default: no file)
        overwrite: replace the output if it exists
        conditions: A,B=DOSE: treatments given together, or 'control' (default: those of the data)
        times: T,FROM:STEP:TO: the times to predict (default: those of the data)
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

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("design", positional=["data"])
    return command.table(keywords, "out")


def effects(
    run: File, design: Table | None = None, *, out: File | None = None,
    overwrite: bool | None = None, conditions: Values | None = None, times: Values | None = None,
    schedule: Table | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, bands: File | None = None, effects: File | None = None,
    raw: bool | None = None, member: int | None = None, use_initial: bool | None = None,
    cell_line: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None, ranks: int = 1,
) -> pd.DataFrame:
    """Predict each treatment's change against its control.

    Args:
        run: a result of seldom or pbtn
        design: the rows to predict, as MIDAS
        out: the design with values (default: no file)
        overwrite: replace the output if it exists
        conditions: A,B=DOSE: treatments given together, or 'control' (default: those of the data)
        times: T,FROM:STEP:TO: the times to predict (default: those of the data)
        schedule: a table of the times at which doses change
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        bands: also write a tidy table with the 20, 60 and 95% bands
        effects: also write each treatment's log2 change against its control
        raw: give the plain median of the members' trajectories
        member: give one member's trajectories, counting from 0
        use_initial: start from the design's own values at time zero
        cell_line: the line of a panel (default: each, or the design's)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("predict", positional=["run", "design"])
    return command.table(keywords, "effects")


def export(
    run: File, *, out: File, overwrite: bool | None = None,
    format: Literal["sbml", "petab", "network"] | None = None, member: int | None = None,
    condition: Values | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, cell_line: str | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> Path:
    """Write a member as SBML or as a PEtab problem.

    Args:
        run: a result of seldom; for a network, of pbtn too
        out: a model (.xml), a PEtab folder, or a network (.sif, ...)
        overwrite: replace the output if it exists
        format: sbml|petab|network: what to write (default: by the extension of out)
        member: counting from 0 (default: the one that fits best)
        condition: A,B=DOSE: the treatments that the SBML model is set to (default: the first
            experiment's)
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        cell_line: the line of a panel
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The path written.
    """
    keywords = locals().copy()
    command = Command("export", positional=["run"], joined=["condition"])
    return command.file(keywords)


def inspect(
    data: Table, more: Table | Sequence[Table] | None = None, *, json: bool | None = None,
    cell_line: str | None = None, signals: Table | None = None, target: Values | None = None,
    column: Values | None = None, first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, stimulus: Values | None = None,
    exclude_signal: Values | None = None, exclude_treatment: Values | None = None,
    exclude_condition: Values | None = None, exclude_time: Values | None = None,
    exclude_rows: Values | None = None, correct_loading: bool | None = None,
    correct_batch: str | None = None, panel: bool | None = None, network: Table | None = None,
    prior: Table | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> str:
    """Show what a data file holds, and what was assumed in reading it.

    Args:
        data: measurements, or a result file (.h5)
        more: with panel, further data files
        json: print a JSON object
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
        network: check a network's names against the data
        prior: check a prior's names against the data
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The text that the command prints.
    """
    keywords = locals().copy()
    command = Command("inspect", positional=["data", "more"])
    return command.text(keywords)


def members(
    run: File, *, out: File, overwrite: bool | None = None, test: Table | None = None,
    target: Values | None = None, column: Values | None = None, first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, log2: bool | None = None, truth: Table | None = None,
    resamples: int | None = None, cell_line: str | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> Path:
    """Score each member of an ensemble, and ensembles of each size.

    Args:
        run: a result of seldom
        out: for members.tsv, sizes.tsv and summary.tsv
        overwrite: replace the output if it exists
        test: measurements to predict (default: the training data)
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        log2: compare the log2 of the values
        truth: the true network, for AUPR
        resamples: ensembles drawn of each size (default: 50)
        cell_line: the line of a panel
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The path written.
    """
    keywords = locals().copy()
    command = Command("members", positional=["run"])
    return command.file(keywords)


def network(
    run: File, *, out: File | None = None, overwrite: bool | None = None,
    context: str | None = None, min_score: float | None = None,
    min_probability: float | None = None, called: bool | None = None, cluster: int | None = None,
    top: int | None = None, cell_line: str | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> pd.DataFrame:
    """List a run's edges with their signs and probabilities.

    Args:
        run: a result of seldom or pbtn
        out: or .csv, .sif, .eda, .graphml, .dot (default: no file)
        overwrite: replace the output if it exists
        context: weigh each edge by its effect under this stimulus
        min_score: leave out weaker edges (default: none; in SIF and DOT, those not called)
        min_probability: leave out less probable edges
        called: keep only the edges that the method calls
        cluster: the median network of pbtn's I-th cluster
        top: keep only the highest scores
        cell_line: the line of a panel (default: the common network)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("network", positional=["run"])
    return command.table(keywords, "out")


def predict(
    run: File, design: Table | None = None, *, out: File | None = None,
    overwrite: bool | None = None, conditions: Values | None = None, times: Values | None = None,
    schedule: Table | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, bands: File | None = None, effects: File | None = None,
    raw: bool | None = None, member: int | None = None, use_initial: bool | None = None,
    cell_line: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None, ranks: int = 1,
) -> pd.DataFrame:
    """Predict experiments, tried or not.

    Args:
        run: a result of seldom or pbtn
        design: the rows to predict, as MIDAS
        out: the design with values (default: no file)
        overwrite: replace the output if it exists
        conditions: A,B=DOSE: treatments given together, or 'control' (default: those of the data)
        times: T,FROM:STEP:TO: the times to predict (default: those of the data)
        schedule: a table of the times at which doses change
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        bands: also write a tidy table with the 20, 60 and 95% bands
        effects: also write each treatment's log2 change against its control
        raw: give the plain median of the members' trajectories
        member: give one member's trajectories, counting from 0
        use_initial: start from the design's own values at time zero
        cell_line: the line of a panel (default: each, or the design's)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("predict", positional=["run", "design"])
    return command.table(keywords, "bands")


def readings(
    data: Table, more: Table | Sequence[Table] | None = None, *, out: File | None = None,
    overwrite: bool | None = None, cell_line: str | None = None, signals: Table | None = None,
    target: Values | None = None, column: Values | None = None, first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, stimulus: Values | None = None,
    exclude_signal: Values | None = None, exclude_treatment: Values | None = None,
    exclude_condition: Values | None = None, exclude_time: Values | None = None,
    exclude_rows: Values | None = None, correct_loading: bool | None = None,
    correct_batch: str | None = None, panel: bool | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> pd.DataFrame:
    """List the measurements as a tidy table, to plot beside predictions.

    Args:
        data: measurements, or a result file (.h5)
        more: with panel, further data files
        out: a row a reading (default: no file)
        overwrite: replace the output if it exists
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

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("readings", positional=["data", "more"])
    return command.table(keywords, "out")


def report(
    run: File, *, out: File, overwrite: bool | None = None, cell_line: str | None = None,
    fdr: float | None = None, truth: Table | None = None, undirected: bool | None = None,
    validation: Table | None = None, test: Table | None = None, design: Table | None = None,
    conditions: Values | None = None, times: Values | None = None, target: Values | None = None,
    column: Values | None = None, first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, signal: Values | None = None, lower: Values | None = None,
    raise_: Values | None = None, time_unit: str | None = None, dose_unit: str | None = None,
    signal_unit: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> Path:
    """Write one HTML page of what a run found, and how far to trust it.

    Args:
        run: a result of seldom or pbtn
        out: the report
        overwrite: replace the output if it exists
        cell_line: the line of a panel (default: all of them)
        fdr: the false discovery rate at which a panel's edges differ (default: 0.1)
        truth: a known network, to hold the edges to
        undirected: ignore the known edges' directions
        validation: the table that validate wrote
        test: new measurements to hold the predictions to
        design: experiments to predict
        conditions: A,B=DOSE: treatments given together, or 'control' (default: those of the data)
        times: T,FROM:STEP:TO: the times to predict (default: those of the data)
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        signal: draw the time courses of these signals only
        lower: A,B: rank the drugs by how far they lower these
        raise_: A,B: and raise these
        time_unit: for the axes, such as min
        dose_unit: the same for doses
        signal_unit: the same for readings
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The path written.
    """
    keywords = locals().copy()
    command = Command("report", positional=["run"])
    return command.file(keywords)


def score(
    result: Table, truth: Table, *, out: File | None = None, overwrite: bool | None = None,
    details: File | None = None, undirected: bool | None = None, truth_nodes: bool | None = None,
    log2: bool | None = None, training: Table | None = None, cell_line: str | None = None,
    signals: Table | None = None, target: Values | None = None, column: Values | None = None,
    first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, stimulus: Values | None = None,
    exclude_signal: Values | None = None, exclude_treatment: Values | None = None,
    exclude_condition: Values | None = None, exclude_time: Values | None = None,
    exclude_rows: Values | None = None, correct_loading: bool | None = None,
    correct_batch: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> pd.DataFrame:
    """Score a network or a prediction against the truth.

    Args:
        result: a network, a prediction, RUN.h5, or a folder of HPN-DREAM submission files
        truth: the true network, the measurements, or the folder of the challenge's files
        out: the scores (default: no file)
        overwrite: replace the output if it exists
        details: also write the ROC and precision-recall curves, or the errors by signal
        undirected: disregard the direction of edges
        truth_nodes: rank only the pairs of the truth's nodes
        log2: compare the log2 of the values
        training: the training data, to give the baselines' errors too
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

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("score", positional=["result", "truth"])
    return command.table(keywords, "out")


def screen(
    run: File, *, lower: Values | None = None, raise_: Values | None = None,
    out: File | None = None, overwrite: bool | None = None, candidate: Values | None = None,
    drugs: bool | None = None, new_inhibitors: bool | None = None, drug_dose: Values | None = None,
    target: Values | None = None, column: Values | None = None, first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, conditions: Values | None = None, times: Values | None = None,
    pairs: bool | None = None, delay: float | None = None, best: int | None = None,
    top: int | None = None, cell_line: str | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None, ranks: int = 1,
) -> pd.DataFrame:
    """Rank drugs, new inhibitors and their pairs by their effect on readouts.

    Args:
        run: a result of seldom
        lower: A,B: readouts that the drugs should lower
        raise_: A,B: readouts that they should raise
        out: the ranking (default: no file)
        overwrite: replace the output if it exists
        candidate: A,B=DOSE: drugs to try, or proteins to inhibit (default: the data's drugs, and
            the other proteins)
        drugs: let that default hold the data's drugs (default: on)
        new_inhibitors: let it hold new inhibitors of proteins (default: on)
        drug_dose: D1,D2: the doses of the data's drugs (default: each one's highest)
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        conditions: A,B=DOSE: treatments given together, or 'control' (default: those of the data)
        times: T,FROM:STEP:TO: the times to predict (default: those of the data)
        pairs: try pairs as well as single drugs (default: on)
        delay: also try each pair with the second added at this time
        best: give each row's chance of being among this many best (default: 5)
        top: keep only the best
        cell_line: the line of a panel
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("screen", positional=["run"])
    return command.table(keywords, "out")


def simulate(
    *, out: File, overwrite: bool | None = None, seed: int | None = None,
    replicates: int | None = None, design: Table | None = None, conditions: Values | None = None,
    test_design: Table | None = None, test_condition: Values | None = None,
    target: Values | None = None, column: Values | None = None, first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, times: Values | None = None, noise: float | None = None,
    additive_noise: float | None = None, loading_error: float | None = None,
    outliers: float | None = None,
    inhibitor_form: Literal["production", "activity", "rate"] | None = None,
    inhibitor_strength: float | None = None, proteins: int | None = None, hidden: int | None = None,
    max_kinases: int | None = None, feedbacks: int | None = None,
    kinetics: Literal["michaelis-menten", "mass-action", "two-site", "none"] | None = None,
    ligands: int | None = None, ligand_combinations: int | None = None,
    inhibitors: int | None = None, test_inhibitors: int | None = None,
    pre_incubation: float | None = None, doses: int | None = None, off_targets: int | None = None,
    switch_off: float | None = None, background: float | None = None, lines: int | None = None,
    level_spread: float | None = None, rewired: int | None = None,
    inhibitors_a_line: int | None = None, model: File | None = None, measure: Values | None = None,
    scale_to: float | None = None, boolean: Table | None = None, second_parent: float | None = None,
    rule: Literal["stochastic", "majority"] | None = None, steps: Values | None = None,
    kept_steps: int | None = None, combine: Values | None = None, overexpress: bool | None = None,
    flipped: float | None = None, variance: float | None = None,
    receptor_stimuli: bool | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> Path:
    """Make training and test data from a known network.

    Args:
        out: where the data and the true network go
        overwrite: replace the output if it exists
        seed: picks the network and the noise (default: 1)
        replicates: readings of each sample (default: 2)
        design: the training experiments
        conditions: A,Bi: or one of them, read at times
        test_design: the test experiments
        test_condition: A,Bi: or one of them
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        times: sampling times, as 0,5,30 or FROM:STEP:TO (default: 0,2,5,10,20,40,60)
        noise: log-normal noise (default: 0.1)
        additive_noise: Gaussian noise (default: 0)
        loading_error: log-normal, shared by a sample's signals (default: 0)
        outliers: of training readings, 5 to 100 times off (default: 0)
        inhibitor_form: production|activity|rate: what an inhibitor blocks: its target's activation,
            its effect on its substrates, or its rate of change (default: production)
        inhibitor_strength: the share blocked (default: 0.95)
        proteins: size of the random network (default: 12)
        hidden: proteins that are not measured (default: 0)
        max_kinases: most kinases of one protein (default: 2)
        feedbacks: negative feedback loops (default: 2)
        kinetics: michaelis-menten|mass-action|two-site|none: of phosphorylation; none gives pure
            noise (default: michaelis-menten)
        ligands: each has one receptor (default: 2)
        ligand_combinations: each ligand alone, then all together, then random doses (default: 3)
        inhibitors: in the training set (default: 4)
        test_inhibitors: others, in the test set (default: 3)
        pre_incubation: with the inhibitor (default: 0)
        doses: of each ligand and inhibitor, on saturating curves; the test set has those between
            (default: 1)
        off_targets: other proteins that an inhibitor partly blocks (default: 0)
        switch_off: in about which a receptor fades; 0 is never (default: 0)
        background: added to each active share (default: 0.1)
        lines: cell lines, for a panel (default: 1)
        level_spread: log-normal, of a line's protein levels (default: 0.3)
        rewired: edges that some lines have lost or gained (default: 0)
        inhibitors_a_line: of the training set's; the others are the line's test set
        model: simulate these reaction or logic tables, not a kinase network
        measure: A,B: measure these, whatever the tables say
        scale_to: each signal's largest training value
        boolean: simulate knock-downs of each node of this Boolean network, not a kinase network
        second_parent: of a random network's nodes that have two parents (default: 0.3)
        rule: stochastic|majority: noisy steps with 0/1 readings, or sure steps with noisy readings
            (default: stochastic)
        steps: the steps that are read, besides 0 (default: 6)
        kept_steps: keep only this many of them, chosen at random (default: 0)
        combine: A,B: also perturb these nodes together
        overexpress: hold the targets on, not off
        flipped: of readings that show the wrong state (default: 0)
        variance: the scale of the majority rule's noise (default: 0.023)
        receptor_stimuli: write receptors as stimulus columns
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The path written.
    """
    keywords = locals().copy()
    command = Command("simulate", joined=["times", "steps"])
    return command.file(keywords)


def submit(
    run: File, *, out: File, overwrite: bool | None = None, team: str | None = None,
    cell_line: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> Path:
    """Write networks and predictions in the HPN-DREAM challenge's formats.

    Args:
        run: a result of seldom on one of the challenge's data sets
        out: where the files go; several runs may share it
        overwrite: replace the output if it exists
        team: starts each file's name (default: sigweave)
        cell_line: the line of a panel (default: each)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The path written.
    """
    keywords = locals().copy()
    command = Command("submit", positional=["run"])
    return command.file(keywords)


def suggest(
    run: File, *, out: File | None = None, overwrite: bool | None = None, batch: int | None = None,
    batch_design: File | None = None, candidates: Table | None = None, pairs: bool | None = None,
    conditions: Values | None = None, times: Values | None = None, target: Values | None = None,
    column: Values | None = None, first_signal: str | None = None,
    out_of_range: Literal["refuse", "missing", "limit"] | None = None,
    missing: Values | None = None, cell_line: str | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None, ranks: int = 1,
) -> pd.DataFrame:
    """Pick the next experiments: those that the models most disagree about.

    Args:
        run: a result of seldom or pbtn
        out: the batch, then the rest (default: no file)
        overwrite: replace the output if it exists
        batch: experiments to pick (default: 5)
        batch_design: also write the batch as a design
        candidates: experiments to choose among (default: untried stimuli x single inhibitors)
        pairs: add pairs of inhibitors to that default
        conditions: A,B=DOSE: treatments given together, or 'control' (default: those of the data)
        times: T,FROM:STEP:TO: the times to predict (default: those of the data)
        target: DRUG=A,B: the signals that an inhibitor acts on; DRUG=none if its target is not
            measured
        column: NAME=ROLE: what a table's column holds: signal, treatment, stimulus, inhibitor,
            dose, time, cell-line or ignore
        first_signal: the column at which a wide table's signals start
        out_of_range: refuse|missing|limit: how to read an instrument's flags, such as 'OOR <' or
            '>5000' (default: refuse)
        missing: a text that stands for a missing value
        cell_line: the line of a panel (default: all, to say which to test)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("suggest", positional=["run"])
    return command.table(keywords, "out")


def summary(
    run: File, *, config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None,
) -> str:
    """Say in a few lines what a result holds, and how the run checked itself.

    Args:
        run: a result of seldom or pbtn
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The text that the command prints.
    """
    keywords = locals().copy()
    command = Command("summary", positional=["run"])
    return command.text(keywords)


def treatments(
    run: File, *, out: File | None = None, overwrite: bool | None = None,
    cell_line: str | None = None, config: File | Sequence[File] | None = None,
    threads: int | None = None, quiet: bool | None = None,
) -> pd.DataFrame:
    """List each drug's and ligand's half-dose, and what drugs do beside their targets.

    Args:
        run: a result of seldom
        out: a row a treatment (default: no file)
        overwrite: replace the output if it exists
        cell_line: the line of a panel (default: each)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("treatments", positional=["run"])
    return command.table(keywords, "out")


def validate(
    data: Table, more: Table | Sequence[Table] | None = None, *, out: File | None = None,
    overwrite: bool | None = None, method: Literal["seldom", "pbtn"] | None = None,
    leave_out: str | None = None, folds: int | None = None, members: int | None = None,
    units: Literal["log2", "data"] | None = None, protocol: Literal["fast", "paper"] | None = None,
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
    correct_batch: str | None = None, panel: bool | None = None, generations: int | None = None,
    rhat: float | None = None, effective_samples: float | None = None,
    threshold: Values | None = None, discretise: Literal["auto", "split", "controls"] | None = None,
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
    first_heat: float | None = None, delta: float | None = None,
    score: Literal["probability", "median"] | None = None,
    config: File | Sequence[File] | None = None, threads: int | None = None,
    quiet: bool | None = None, ranks: int = 1,
) -> pd.DataFrame:
    """Measure how well a method predicts experiments that it has not seen.

    Args:
        data: measurements, as MIDAS, or a wide or long table
        more: with panel, further data files
        out: the errors (default: no file)
        overwrite: replace the output if it exists
        method: seldom|pbtn: the one to test, which takes its own command's options (default:
            seldom)
        leave_out: inhibitor|experiment|combinations|pairs|doses: each inhibitor (the default, if
            any has a measured target), each experiment, folds of those with several treatments, all
            with several inhibitors, or inner doses
        folds: of combinations (default: 5) or doses (default: 2)
        members: of each round's ensemble (default: 30)
        units: log2|data: of the errors (default: log2 if the data are modelled on a log scale)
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
        generations: pbtn: stop here if not converged (default: 20000; paper: 1000000)
        rhat: pbtn: converged means every R-hat is under this (default: 1.01)
        effective_samples: pbtn: and every effective sample size over this (default: 400)
        threshold: [SIGNAL=]X: pbtn: a reading above this is on
        discretise: auto|split|controls: pbtn: cut a signal where it splits best, or midway between
            its controls; auto splits those that have two clear groups (default: auto; paper:
            controls)
        drop_outliers: pbtn: take a reading far outside all others of its signal as missing
            (default: on; paper: off)
        graded: pbtn: count a value near its threshold for less (default: on; paper: off)
        receptors: held|modelled: pbtn: what becomes of a node that is never read as off (default:
            held)
        gamma: pbtn: the steepness of a node's response (default: 1.8)
        edge_q: pbtn: the shape q of the weights' prior (default: 0.5; paper: 1)
        edge_s: pbtn: its width s; auto is 0.7, and less above 7 nodes (default: auto; paper: 1)
        activating: pbtn: the prior share of positive weights (default: 0.7; paper: 0.5)
        prior_weight: pbtn: the mean weight of a prior edge (default: 3)
        self_edges: pbtn: let a node act on itself (default: on)
        basal_rate: pbtn: r0 of the basal weights' gamma prior (default: 4; paper: 8)
        basal_shape: pbtn: its shape s0 (default: 7; paper: 16)
        constitutive: pbtn: the prior share of positive basal weights (default: 0.05; paper: 0)
        receptor_share: pbtn: the prior share of nodes that are always on, with no parents (default:
            0.35; paper: 0)
        steps_n: pbtn: n of the binomial prior on an interval's steps (default: 20)
        steps_p: pbtn: its p (default: 0.3)
        misreading: pbtn: the chance that a reading is wrong; auto learns it (default: auto; paper:
            0)
        learn_start: pbtn: learn each node's chance of starting on (default: on; paper: off)
        likelihood: paths|exact|particles: pbtn: sample the unseen states, sum over them, or
            simulate them (default: paths; paper: particles)
        particles: pbtn: simulations a series (default: 128)
        sets: pbtn: sets of subpopulations, which never meet (default: 2)
        subpopulations: pbtn: in each set (default: 2; paper: 3)
        chains: pbtn: in each subpopulation (default: 2; paper: 4)
        temperatures: pbtn: copies of each subpopulation, which heed the readings less and less
            (default: 1)
        least_heat: pbtn: the readings' weight in the last (default: 0.25)
        sweeps: pbtn: over all parameters in a generation; 0 mutates just one (default: 5; paper: 0)
        crossover: pbtn: its chance in each generation (default: 0.3)
        migration: pbtn: its chance in each generation (default: 0.1; paper: 0.05)
        warm_up: pbtn: generations that are never kept (default: 100; paper: 5000)
        first_heat: pbtn: the readings' weight as the warm-up begins (default: 0.06; paper: 1)
        delta: pbtn: the least |w| that counts as an edge (default: 1)
        score: probability|median: pbtn: rank edges by the chance that |w| is over delta, or by
            |median w| (default: probability; paper: median)
        config: read options from a file; the command line wins
        threads: threads a rank (default: the cores it is given)
        quiet: print only warnings and errors
        ranks: MPI ranks to run on (default: 1)

    Returns:
        The table, as a data frame.
    """
    keywords = locals().copy()
    command = Command("validate", positional=["data", "more"])
    return command.table(keywords, "out")


class RunCommands:
    """The commands that take a result, as its methods."""

    path: Path

    compare = compare
    design = design
    effects = effects
    export = export
    inspect = inspect
    members = members
    network = network
    predict = predict
    readings = readings
    report = report
    score = score
    screen = screen
    submit = submit
    suggest = suggest
    summary = summary
    treatments = treatments

    def __fspath__(self) -> str:
        return str(self.path)
