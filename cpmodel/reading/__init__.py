"""Read boards from files, in the forms that people and programs save them in.

Every file takes the same path through this folder:

1. `boards` is the way in, with `read_boards` and `Reader`. It puts what the user has said in `options`.
2. `text` decodes the file, and hands out its lines as they arrive.
3. `drafts` looks for lines of rules among the first lines. A draft's board then takes the next steps alone.
4. `sniffing` looks at the first lines, and chooses one of four formats. A format only splits the file into
   `records`, which are sets of named fields.

       An array       `npy_files`
       XML            `xml_files`
       A table        `table_layout` finds its delimiter and header, `table_rows` splits its lines, and
                      `tables` names the fields.
       Anything else  `drawn/` reads it line by line. It hands JSON and code to `brackets`, and setters'
                      strings to `iss_lines`. Boards that repeat one plain layout are taken many at a time
                      by `blocks`, and skip the next step.

5. `puzzles` turns each record into clues and rules, in the same way for every format. `picking` chooses the
   field that is the board, `nested` and `containers` take lists and objects apart, `cells` turns the board
   into numbers, `pasted` hands a setter's puzzle to `interop`, and `fields` reads the rules in the other
   fields. `signs`, `titles` and `prompts` refuse what may be a rule or a puzzle, but is not read.
6. `boards` adds the user's rules, and yields the boards.

A fault in one board becomes an error in that board's place, and reading goes on. On the way it is a
ValueError, or the `fault` of a record. A fault of the whole file is raised at once, as an InputError.

Three modules serve all the steps: `alphabets` knows what a cell may hold, `names` which names mean something,
and `other_formats` which formats to refuse by name. `weights`, `entries` and `rule_files` read the files that
hold something other than boards. For `weights`, `weight_lines` finds the rows in a text, `weight_files` deals
with labels and decimal marks, and `weight_tables` checks the shape and the limits.

Some words have one meaning throughout:

    grid     A board with no blank.
    damaged  Meant as a board or a row, but faulty. It gets an error, and is never passed over.
    title    A line that can't be a board or a row. It is passed over, unless it looks like a rule.
    map      A mark for each cell that is no clue, as in a jigsaw's regions or a mask of shaded cells.
    area     The number of cells in a board, which is the square of its size.
"""
