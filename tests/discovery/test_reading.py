import enum
import gzip
import io
import json
import math
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tdaxioms as td
from tdaxioms_engine.data import delimited, json_lines
from tdaxioms_engine.data.coding import Coded
from tdaxioms_engine.data.numbering import _grouped

TRIPLES = [("ann", "door", "007"), ("bob", "door", "7"), ("ann", "flag", "NA"), ("bob", "price", "1.10")]
CLEAN = "source,object,value\n" + "".join(",".join(triple) + "\n" for triple in TRIPLES)


@pytest.fixture
def file(tmp_path):
    def write(content, name="claims.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def read(data, **options):
    return sorted(td.read_claims(data, **options).triples(), key=repr)


SAVED = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaced": CLEAN.replace(",", ", "),
    "title": "Survey of sources, 2020\n\n" + CLEAN,
    "excel": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\nbob", "\n\n,,\n  \nbob") + ",,\n\n",
    "empty column": CLEAN.replace("\n", ",\n"),
    "empty column but in the header": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "other names": CLEAN.replace("source,object,value", "Worker ID ,TASK,Answer"),
    "reversed": "".join(",".join(line.split(",")[::-1]) + "\n" for line in CLEAN.splitlines()),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "joined": CLEAN + CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "json lines": "".join(f'{{"Label": "{v}", "worker": "{s}", "task": "{o}"}}\n\n' for s, o, v in TRIPLES),
    "json": json.dumps([dict(zip(("source", "object", "value"), triple, strict=True)) for triple in TRIPLES], indent=1),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one_with_values_as_typed(file, form):
    assert read(file(SAVED[form])) == sorted(TRIPLES)


def test_a_file_is_cut_into_blocks_only_between_rows(file, monkeypatch):
    monkeypatch.setattr(delimited, "_BLOCK_BYTES", 32)
    triples = [(f"s{i}", "o", "a,\n\n" * (i % 7) + "b") for i in range(200)]
    text = "source,object,value\n" + "".join(f'{source},{about},"{value}"\n\n' for source, about, value in triples)

    assert read(file(text)) == sorted(triples, key=repr)
    with pytest.raises(td.InputError, match="rows 400 and 402"):
        read(file(text + "s199,o,other\n"))


def test_frames_parquet_iterators_and_standard_input(tmp_path, monkeypatch):
    frame = pl.DataFrame(TRIPLES, schema=["worker", "question", "label"], orient="row")
    frame.write_parquet(tmp_path / "claims.parquet")
    pandas = pd.DataFrame(frame.to_dict(as_series=False))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))

    forms = [frame, frame.lazy(), pandas, pandas.set_index("worker"), tmp_path / "claims.parquet", "-"]
    forms += [iter(TRIPLES), frame.to_dicts()]

    assert [read(form) for form in forms] == [sorted(TRIPLES)] * len(forms)


def test_several_files_of_different_formats_are_one_dataset(file, tmp_path):
    pl.DataFrame({"source": ["cy"], "object": ["door"], "value": [7]}).write_parquet(tmp_path / "more.parquet")

    claims = td.read_claims([file(CLEAN), tmp_path / "more.parquet"])

    assert td.run(claims, "voting").winners["door"] == ["7"]
    with pytest.raises(td.InputError, match=r"claims.csv, row 2 and .*other.csv, row 3: source 'ann'"):
        td.read_claims([file(CLEAN), file("value,object,source\n\nx,door,ann\n", "other.csv")])


def test_flags_name_other_columns_and_an_object_of_several(file):
    path = file("site,city,year,people,seen\nw,Oslo,2020,7,x\nw,Oslo,2021,8,y\n")

    claims = td.read_claims(path, source="site", object=["city", "Year"], value=4)

    assert claims.triples() == [("w", ("Oslo", "2020"), "7"), ("w", ("Oslo", "2021"), "8")]
    assert claims.report == ["Columns not used: seen."]


def test_a_property_column_is_part_of_the_object(file):
    path = file("ObjectID,PropertyID,PropertyValue,SourceID\nOslo,area,454,w\n")

    assert read(path) == [("w", ("Oslo", "area"), "454")]


def test_a_file_without_a_header(file):
    assert read(file(CLEAN.split("\n", 1)[1]), header=False) == sorted(TRIPLES)
    assert read(file('a\tx, y\t5" disk\to\n'), header=False, source=1, object=4, value=3) == [("a", "o", '5" disk')]


def test_an_encoding_is_named_and_never_guessed(file):
    path = file(CLEAN.replace("ann", "åsa").encode("cp1252"))

    assert read(path, encoding="cp1252")[-1][0] == "åsa"
    with pytest.raises(td.InputError, match="--encoding cp1252"):
        read(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "The file is empty"),
        ("source,object,value\n", "nothing to read"),
        ("source,object,value\na,o,\n", "every row lacks a value"),
        ("a,o,x\nb,o,y\n", "No column is recognised as the source.*--no-header"),
        ("source,object\na,o\n", "No column is recognised as the value"),
        ("source,object,label,answer\na,o,x,y\n", "Both 'label' and 'answer' could be the value"),
        (CLEAN + "cy,price,1,200\n", "Row 6 has 4 cells where 3 are expected"),
        (CLEAN + 'cy,price,"1\ncy,door,2\n', "Row 6 has a quote that is never closed"),
        ('{"source": "a", "object": "o", "value": 1}\n{"source": \n', "Line 2 is not a JSON object"),
        ('[{"source": "a"},\n{"source": ]', "not valid JSON.*line 2"),
        ('[{"source": "a"}, 7]', "must be a JSON object"),
        (CLEAN + 'cy,price,"a" b "c"\n', "Row 6 has a quote.*--no-quotes"),
        (CLEAN + "object,source,value\n", "row 6: a second header, in another order"),
        (b"PK\x03\x04workbook", "Save the table as CSV"),
        (b"PAR1 cut short", "claims.csv: "),
    ],
)
def test_a_bad_file_gets_its_cause(file, content, cause):
    with pytest.raises(td.InputError, match=cause):
        td.read_claims(file(content))


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        ([("a", "o", "x"), ("b", "o")], {}, r"one is \('b', 'o'\)"),
        ([("a", "o", ["x"])], {}, "must be hashable"),
        ([], {}, "no rows"),
        (7, {}, "Expected a path, a frame, or rows"),
        (np.ones((2, 3)), {}, "Say which"),
        ([("a", "o", "x", -1)], {}, "row 1: the weight -1 is not a number from 0 up"),
        (TRIPLES, {"on_conflict": "frist"}, "Did you mean 'first'"),
        (TRIPLES, {"foldcase": True}, "Did you mean 'fold_case'"),
        (TRIPLES, {"bin": 0}, "positive number"),
        (TRIPLES, {"map_value": float}, "row 3: cleaning 'NA' raised ValueError"),
        (TRIPLES, {"truths": {"window": "x"}}, "none of its objects"),
        (TRIPLES, {"truths": [("door", "7"), ("door", "8")]}, "both '7' and '8' are given as true"),
        (TRIPLES, {"implications": lambda o, x, y: 2}, "from -1 to 1"),
    ],
)
def test_bad_data_or_options_get_the_cause(data, options, cause):
    with pytest.raises(td.InputError, match=cause):
        td.read_claims(data, **options)


CONFLICTING = [("a", "o", "x"), ("b", "o", "z"), ("a", "o", "x"), ("a", "o", "y")]


@pytest.mark.parametrize(("policy", "kept"), [("first", ["x", "z"]), ("last", ["y", "z"]), ("drop", ["z"])])
def test_a_conflict_is_settled_as_asked(policy, kept):
    claims = td.read_claims(CONFLICTING, on_conflict=policy)

    assert sorted(value for _, _, value in claims.triples()) == kept
    assert (claims.intake.conflicts, claims.intake.repeated, claims.sources) == (1, 1, ["a", "b"])


@pytest.mark.parametrize(
    ("options", "values", "cleaned"),
    [
        ({"trim": True}, [" a  b ", "a b"], "a b"),
        ({"fold_case": True}, ["Straße", "STRASSE"], "strasse"),
        ({"bin": 0.1}, ["0.15", "0.2499"], "0.2"),
        ({"bin": "5"}, ["-2", "1.10"], "0"),
        ({"bin": 10}, [96, 104.9], 100),
        ({"map_value": lambda value: frozenset(value.split())}, ["a b", "b a"], frozenset("ab")),
    ],
)
def test_values_are_cleaned_only_when_asked_and_truths_alike(options, values, cleaned):
    triples = [(source, "o", value) for source, value in enumerate(values)]

    claims = td.read_claims(triples, truths={"o": values[1]}, **options)

    assert (claims.facts, claims.truths) == ([("o", cleaned)], {"o": cleaned})
    assert len(td.read_claims(triples).facts) == 2


@pytest.mark.parametrize("spelling", ["ZOÉ", " zoé ", "zoe\u0301"])
def test_labels_that_are_spelled_nearly_alike_are_pointed_out_and_merged_if_asked(spelling):
    triples = [("zoé", "zoé", "zoé"), ("b", "zoé", spelling), (spelling, spelling, "zoé"), ("zoé", "zoé", "zoé")]

    notes = td.read_claims(triples).notes
    tidy = td.read_claims(triples, tidy_labels=True, trim=True, fold_case=True)

    assert [note.split(" 'zoé' and")[0] for note in notes] == ["The sources", "The objects", "The values"]
    assert (tidy.sources, tidy.facts, tidy.notes) == (["zoé", "b"], [("zoé", "zoé")], ())


def test_merged_labels_keep_their_commonest_spelling_in_any_order_of_rows():
    triples = [("a", ("sku-1", "Size"), 1), ("B", ("SKU-1 ", "size"), 1), ("b", ("SKU-1", "Size"), 1), ("c", "X", 2)]

    for rows in (triples, triples[::-1]):
        claims = td.read_claims(rows, tidy_labels=True, truths={("Sku-1", "SIZE"): 1}, known={"x": 2})

        assert (set(claims.sources), set(claims.objects)) == ({"a", "B", "c"}, {("SKU-1", "Size"), "X"})
        assert (claims.truths, claims.known) == ({("SKU-1", "Size"): 1}, {"X": 2})


def test_truths_that_come_later_are_cleaned_as_the_claims_were():
    triples, truths = [("a", "Door", "Red"), ("a", "Wall", "9.6"), ("a", "Roof", "x")], {"door": " RED", "Wall": "10.2"}

    result = td.run(td.read_claims(triples, tidy_labels=True, trim=True, fold_case=True, bin=1), "voting")

    assert (result.accuracy(truths).value, result.accuracy(truths).objects) == (1, 2)


@pytest.mark.parametrize(("value", "truth"), [("red", "Red"), ("red", "red."), ("1", "\uff11")])
def test_a_truth_that_is_spelled_nearly_like_a_value_of_its_object_is_pointed_out(value, truth):
    triples = [("a", "door", value), ("a", "roof", "flat")]

    (note,) = td.read_claims(triples, truths={"door": truth}).report

    assert note.startswith(f"The truth {truth!r} and the value {value!r}")
    assert td.read_claims(triples, truths={"door": value, "roof": truth}).report == []


def test_missing_values_and_rows_without_labels_are_counted(file):
    path = file("source,object,value\na,o,x\nb,o,\nc,o, \nd,o,NaN\ne,o,?\n,o,x\nf,,x\n")

    claims = td.read_claims(path)

    assert (len(claims), claims.intake.missing, claims.intake.unlabelled) == (2, 3, 2)
    assert claims.report[0] == "Missing values, which are no claims: 3."
    assert read(path, missing=["?"]) == [("a", "o", "x"), ("d", "o", "NaN")]


MATRIX = [(0, 0, "1"), (0, 2, "x"), (2, 0, "2"), (2, 1, "1")]


@pytest.mark.parametrize("text", ["1,,x\n,,\n2,1,\n", "1;;x;\r\n\r\n;;;\r\n2;1;;\r\n;;;\r\n", "1, , x\n, , \n2, 1, "])
def test_a_matrix_file_keeps_its_silent_sources(file, text):
    claims = td.read_claims(file(text), layout="matrix")

    assert (sorted(claims.triples()), claims.sources, claims.objects) == (MATRIX, [0, 1, 2], [0, 1, 2])


@pytest.mark.parametrize(
    "matrix",
    [
        [[1, None], [1, 3], [None, 2]],
        np.array([[1, math.nan], [1, 3], [math.nan, 2]]),
        np.ma.masked_equal([[1, 0], [1, 3], [0, 2]], 0),
        pd.DataFrame([[1, None], [1, 3], [None, 2]]),
    ],
    ids=["lists", "nan", "masked", "frame"],
)
def test_a_matrix_may_have_a_first_row_of_truths(matrix):
    claims = td.read_claims(matrix, supervised=True)

    assert (sorted(claims.triples()), claims.truths) == ([(0, 0, 1), (0, 1, 3), (1, 1, 2)], {0: 1})


@pytest.mark.parametrize(("text", "cause"), [("Title\nx,y\nx,z\n", "Row 1 has 1 of the 2"), ("a,b\n1,2\n", "header")])
def test_a_heading_above_a_matrix_is_not_taken_for_a_source(file, text, cause):
    with pytest.raises(td.InputError, match=cause):
        td.read_claims(file(text), layout="matrix")


RATINGS = "item,ann,bob,cy\ndoor,red,red,blue\nroof,flat,,flat\n"


def test_ratings_have_a_row_for_each_object_and_a_column_for_each_source(file):
    long = pd.read_csv(file(RATINGS)).melt("item").dropna()
    expected = sorted(zip(long["variable"], long["item"], long["value"], strict=True))

    assert read(file(RATINGS), layout="ratings") == expected
    assert read(pd.read_csv(file(RATINGS), index_col="item"), layout="ratings") == expected
    assert read(file(RATINGS.replace("item", "")), layout="ratings", object=1, header=True) == expected
    assert td.run(td.read_claims(file(RATINGS), layout="ratings", truths={"door": "red"})).accuracy().value == 1


def test_names_around_a_matrix_of_words_are_not_taken_for_claims(file):
    with pytest.raises(td.InputError, match="--ratings"):
        td.read_claims(file(RATINGS), layout="matrix")
    assert len(td.read_claims(file(RATINGS), layout="matrix", header=False)) == 11


def test_words_that_may_mean_no_value_are_pointed_out():
    rows = [("a", "o", "N/A"), ("b", "o", "null"), ("c", "o", "2")]

    assert "may win: 'N/A', 'null'" in td.read_claims(rows).report[0]
    assert not td.read_claims(rows, missing=["N/A", "null"]).notes


WIDE = "source,id,name,price\na,1,Pen,2.50\nb,1,Pen,3\nc,1,Biro,\na,2,Ink,007\n"


def test_wide_records_merge_to_one_for_each_id(file):
    claims = td.read_claims(file(WIDE), layout="wide", truths=file("id,name,price\n1,Pen,3\n", "truth.csv"))

    result = td.run(claims, "voting")

    assert result.records_frame.to_dicts() == [
        {"id": "1", "name": "Pen", "price": None, "ties": "price: 2.50 | 3"},
        {"id": "2", "name": "Ink", "price": "007", "ties": None},
    ]
    assert (len(claims), claims.intake.missing, result.accuracy().value) == (7, 1, 0.75)


def test_the_columns_of_wide_records_keep_their_types():
    frame = pl.DataFrame({"source": ["a"], "id": [1], "flag": [True], "count": [1], "price": [1.0]})

    [record] = td.run(td.read_claims(frame, layout="wide"), "voting").records_frame.rows()

    assert list(map(repr, record)) == ["1", "True", "1", "1.0", "None"]


def test_truths_in_text_match_typed_claims(file):
    claims = td.read_claims([("a", 1, 2), ("a", 3, 4)], truths=file("Question;Truth\n1;2\n3;5\n"))

    assert td.run(claims, "voting").accuracy().value == 0.5


def test_weights_count_in_every_sum(file):
    claims = td.read_claims(file("source,object,value,w\na,o,x,1\nb,o,x,0.5\nc,o,y,2\n"), weight="w")

    assert td.run(claims, "voting").belief == {"o": {"x": 1.5, "y": 2}}
    assert td.run([("a", "o", "x", 1), ("b", "o", "y", 2)], "sums@1").belief == {"o": {"x": 0.25, "y": 1}}


@pytest.mark.parametrize("form", ["function", "rows", "file"])
def test_implications_let_near_values_back_each_other(file, form):
    triples = [("a", "o", "100"), ("b", "o", "101"), ("c", "o", "500")]
    implications = {
        "function": lambda about, value, rival: 0.5 if (value, rival) == ("100", "101") else None,
        "rows": [("o", "100", "101", 0.5)],
        "file": file("object,value,implies,strength\no,100,101,0.5\n"),
    }[form]

    result = td.run(td.read_claims(triples, implications=implications), "truthfinder@1")

    assert result.winners == {"o": ["101"]}
    assert result.belief["o"]["101"] == pytest.approx(1 / (1 + 10 ** (-0.3 * 1.25)))


def test_keys_too_long_to_pack_are_grouped_all_the_same():
    codes = np.array([1, 0, 1, 0], np.int32)
    huge = Coded(codes, np.broadcast_to(0, 2**31))

    rows, is_new = _grouped(np.arange(4, dtype=np.int32), huge, huge)

    assert (rows.tolist(), is_new.tolist()) == ([1, 3, 0, 2], [True, False, True, False])


def test_a_row_of_data_is_never_taken_for_the_header(file):
    path = file("a,q1,yes\nworker,task,label\n")

    assert len(read(path, source=1, object=2, value=3, header=False)) == 2
    assert read(path, source=1, object=2, value=3, header=True) == [("worker", "task", "label")]
    with pytest.raises(td.InputError, match="--header or --no-header"):
        read(path, source=1, object=2, value=3)


def test_titles_are_counted_and_their_stray_quotes_swallow_nothing(file):
    claims = td.read_claims(file(f'Survey of 5" pipes\n{CLEAN}cy,size,6"\ncy,door,7\n'))

    assert (len(claims), claims.report[0][:29]) == (6, "Rows skipped above the header")


def test_quotes_can_be_plain_text(file):
    path = file('source\tobject\tvalue\na\to\t"Hello\nb\to\tx\nc\to\t12"\n')

    assert "--no-quotes" in td.read_claims(path).report[0]
    assert [value for _, _, value in read(path, quotes=False)] == ['"Hello', "x", '12"']


def test_two_separators_that_both_fit_are_an_error(file):
    with pytest.raises(td.InputError, match="Either ';' or ','"):
        read(file("1,5;2,5\n3,5;4,5\n"), layout="matrix")


@pytest.mark.parametrize("kind", [str, int, float])
def test_labels_that_meet_in_the_hash_table_are_numbered_as_by_a_dict(kind):
    labels = [kind(number) if number % 50 else None for number in np.random.default_rng(0).integers(3000, size=4000)]
    seen = {None: -1}

    assert Coded.of(pl.Series(labels)).codes.tolist() == [seen.setdefault(label, len(seen) - 1) for label in labels]


def test_the_two_zeros_of_floats_are_one_label():
    assert Coded.of(pl.Series([0.0, 1.0, -0.0, math.nan, *range(2, 99)], strict=False)).codes[:4].tolist() == [
        0,
        1,
        0,
        -1,
    ]


@pytest.mark.parametrize("fault", ['{"source": ', "7", '{"source": "a"}, {"source": "b"}'])
def test_a_faulty_line_of_json_is_named_in_any_block(file, monkeypatch, fault):
    monkeypatch.setattr(json_lines, "_BLOCK_CHARACTERS", 500)
    lines = [f'{{"source": "s", "object": {i}, "value": true}}' for i in range(60)]

    with pytest.raises(td.InputError, match="Line 38 is not"):
        td.read_claims(file("\n".join([*lines[:37], fault, *lines[37:]])))


def test_json_lines_keep_late_keys_and_numbers_as_spelled(file, monkeypatch):
    monkeypatch.setattr(json_lines, "_BLOCK_CHARACTERS", 5000)
    early = "".join(f'{{"source": "s", "id": {i}, "name": NaN}}\n' for i in range(2000))

    assert read(file(early + '{"source": "t", "id": 1, "price": 1.10}'), layout="wide") == [
        ("t", ("1", "price"), "1.10")
    ]


def test_wide_records_may_have_weights(file):
    claims = td.read_claims(file("source,id,name,w\na,1,x,5\nb,1,y,1\nc,1,y,1\n"), layout="wide", weight="w")

    assert td.run(claims, "voting").winners == {("1", "name"): ["x"]}


def test_enums_dates_and_odd_text_stay_themselves():
    labels = [enum.Enum("Colour", "RED").RED, enum.Enum("Pet", "CAT").CAT, np.datetime64(1, "ns"), "\ud800"]

    assert [value for _, value in td.read_claims((i, "o", x) for i, x in enumerate(labels)).facts] == labels


def test_named_tuples_go_by_their_fields_and_pandas_missing_values_are_missing():
    frame = pd.DataFrame({"object": "o", "source": ["a", "b", "c"], "value": pd.array([None, None, 1], "Int64")})

    assert read(frame.itertuples()) == read(frame.itertuples(index=False)) == [("c", "o", 1)]


def test_a_frame_read_as_a_matrix_keeps_its_labels():
    frame = pd.DataFrame([["x", "y"]], index=["ann"], columns=[1, 2])

    assert read(frame, layout="matrix") == [("ann", 1, "x"), ("ann", 2, "y")]


@pytest.mark.parametrize(
    ("claimed", "true"), [(1.0, "1"), ("1", 1.0), (True, "true"), (pd.Timestamp("2020-01-01"), "2020-01-01")]
)
def test_a_truth_of_another_type_is_matched_by_its_value(claimed, true):
    result = td.run([("a", "o", claimed), ("a", "p", claimed)], "voting")

    assert result.accuracy({"o": true, "p": None}) == td.Accuracy(1, 1, 1, 1)


def test_cleaning_does_not_make_a_value_missing():
    assert read([("a", "o", "Nan"), ("b", "o", "NaN")], fold_case=True) == [("a", "o", "nan")]


@pytest.mark.parametrize("rows", [[[1, 2, 2**53 + 1], [2, 2, 2**53]], [[1.0, 2.0, 0.5], [2.0, 2.0, math.nan]]])
def test_numeric_arrays_and_frames_read_as_their_rows_do(rows):
    frame = pd.DataFrame(rows, columns=["source", "object", "value"])

    assert repr(read(np.array(rows), layout="long")) == repr(read(frame)) == repr(read(rows))
    assert repr(read(pd.DataFrame(rows), layout="matrix")) == repr(read(rows, layout="matrix"))
