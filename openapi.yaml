openapi: 3.1.0
info:
  title: tilepath
  version: 0.1.0
  summary: Solves sliding-tile puzzles in the fewest moves.
  description: |
    Every solution is a shortest one and, of those, the alphabetically first, so answers never
    vary. The letters `d`, `l`, `r` and `u` say where the **blank** goes; `tiles` names the tile
    that slides at each step. An unsolvable board is an answer (200); a malformed one is an error.

    Errors are RFC 9457 problem objects with a stable `code`. An unknown or repeated parameter or
    field is an error too, except query names that start with `_`. A body that opens with `{` is
    read as JSON whatever its label. HEAD works wherever GET does.
  license: { name: MIT, identifier: MIT }
servers:
  - url: .
    description: The server that sent this document.
security: []
tags:
  - { name: solve, description: Shortest solutions. }
  - { name: games, description: "Shuffles, move checking and facts about the puzzles." }
  - { name: service, description: Running the server. }

paths:
  /{puzzle}:
    parameters:
      - $ref: "#/components/parameters/Puzzle"
      - $ref: "#/components/parameters/Goal"
    get:
      operationId: solve
      summary: Solve a board
      tags: [solve]
      parameters:
        - name: board
          in: query
          required: true
          schema: { $ref: "#/components/schemas/BoardText" }
          example: "123405786"
      responses:
        "200": { $ref: "#/components/responses/Answer" }
        "400": { $ref: "#/components/responses/Invalid" }
        "422": { $ref: "#/components/responses/SearchTimeout" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: solvePosted
      summary: Solve a board sent in the body
      tags: [solve]
      requestBody:
        required: true
        description: At most 1 MiB.
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/SolveRequest"
                - $ref: "#/components/schemas/BoardArray"
            example: { board: [[1, 2, 3], [4, 0, 5], [7, 8, 6]] }
          application/x-www-form-urlencoded:
            schema: { $ref: "#/components/schemas/SolveRequest" }
            example: { board: 564178X23, goal: 7568X4123 }
          text/plain:
            schema: { $ref: "#/components/schemas/BoardText" }
            example: 1 2 3 / 4 x 5 / 7 8 6
      responses:
        "200": { $ref: "#/components/responses/Answer" }
        "400": { $ref: "#/components/responses/Invalid" }
        "422": { $ref: "#/components/responses/SearchTimeout" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Error" }

  /{puzzle}/batch:
    parameters:
      - $ref: "#/components/parameters/Puzzle"
      - $ref: "#/components/parameters/Goal"
    post:
      operationId: solveBatch
      summary: Solve many boards
      description: |
        Answers come in input order. JSON gives JSON, in which a bad board, or one whose search ran
        out of time, gets an `error` in its place while the others are still solved.

        A board file gives text, or JSON with `Accept: application/json`. A bad line fails the
        whole request, and so does a search that runs out of time when the answer is text.
      tags: [solve]
      requestBody:
        required: true
        description: At most 32 MiB and 1,000,000 boards.
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/BatchRequest"
                - $ref: "#/components/schemas/Boards"
            example: { boards: ["123405786", [1, 2, 3, 4, 5, 6, 7, 8, 0]] }
          text/plain:
            schema:
              type: string
              description: One board a line, or one row a line. `#` starts a comment.
            example: "123405786\n21345678x\n"
          multipart/form-data:
            schema:
              type: object
              description: One board file, under any field name.
              properties:
                file: { type: string, contentMediaType: text/plain }
      responses:
        "200":
          description: One answer for each board.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BatchResults" }
              example:
                results:
                  - { solvable: true, steps: 2, moves: rd, tiles: [5, 6] }
                  - { solvable: true, steps: 0, moves: "", tiles: [] }
            text/plain:
              schema:
                type: string
                description: |
                  A line for each board. For `magicboard`, the number of steps or `-1`. For the
                  others, the moves (none when already solved) or `unsolvable`.
              example: "rd\nunsolvable\n"
        "400": { $ref: "#/components/responses/Invalid" }
        "422": { $ref: "#/components/responses/SearchTimeout" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Error" }

  /{puzzle}/random:
    parameters:
      - $ref: "#/components/parameters/Puzzle"
      - $ref: "#/components/parameters/Goal"
    get:
      operationId: shuffle
      summary: Draw a solvable board
      description: Every fitting board is equally likely, except for `fifteen` with `steps`.
      tags: [games]
      parameters:
        - name: steps
          in: query
          description: |
            The exact length of the board's shortest solution. Without it, any solvable board but
            the goal. The maximum depends on the puzzle and the goal; a request for more is refused
            with `max_steps`.
          schema: { type: integer, minimum: 0, maximum: 60 }
          example: 20
        - name: seed
          in: query
          description: |
            Any text of 1 to 100 bytes of UTF-8. One seed gives one board on every machine. Without
            it, the server picks one.
          schema: { type: string, minLength: 1, maxLength: 100 }
          example: "2030-01-31"
      responses:
        "200":
          description: The board.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Shuffle" }
              example: { board: [3, 2, 0, 4, 1, 7, 8, 5, 6], steps: 20, seed: "2030-01-31" }
        "400": { $ref: "#/components/responses/Invalid" }
        "422": { $ref: "#/components/responses/SearchTimeout" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Error" }

  /{puzzle}/verify:
    parameters:
      - $ref: "#/components/parameters/Puzzle"
      - $ref: "#/components/parameters/Goal"
    post:
      operationId: verify
      summary: Check a player's moves
      tags: [games]
      requestBody:
        required: true
        description: At most 1 MiB and 100,000 moves.
        content:
          application/json:
            schema: { $ref: "#/components/schemas/VerifyRequest" }
            example: { board: "123405786", moves: rd }
          application/x-www-form-urlencoded:
            schema: { $ref: "#/components/schemas/VerifyRequest" }
      responses:
        "200":
          description: Where the moves led. An impossible move is an answer, not an error.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Verdict" }
              example:
                legal: true
                solved: true
                steps: 2
                optimal_steps: 2
                board: [1, 2, 3, 4, 5, 6, 7, 8, 0]
        "400": { $ref: "#/components/responses/Invalid" }
        "422": { $ref: "#/components/responses/SearchTimeout" }
        "503": { $ref: "#/components/responses/Busy" }
        default: { $ref: "#/components/responses/Error" }

  /puzzles:
    get:
      operationId: listPuzzles
      summary: List the puzzles
      tags: [games]
      responses:
        "200":
          description: Every puzzle that this server solves.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [puzzles]
                properties:
                  puzzles: { type: array, items: { $ref: "#/components/schemas/Puzzle" } }
        "400": { $ref: "#/components/responses/Invalid" }
        default: { $ref: "#/components/responses/Error" }

  /healthz:
    get:
      operationId: checkHealth
      summary: Check that the server answers
      tags: [service]
      responses:
        "200":
          description: The server is ready.
          content:
            application/json:
              schema:
                type: object
                additionalProperties: false
                required: [status]
                properties:
                  status: { type: string, const: ok }
              example: { status: ok }
        4XX: { $ref: "#/components/responses/Error" }
        default: { $ref: "#/components/responses/Error" }

  /metrics:
    get:
      operationId: getMetrics
      summary: Read the metrics
      tags: [service]
      responses:
        "200":
          description: Metrics in the Prometheus text format.
          content:
            text/plain:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Error" }
        default: { $ref: "#/components/responses/Error" }

  /openapi.yaml:
    get:
      operationId: getOpenApi
      summary: Read this document
      tags: [service]
      responses:
        "200":
          description: This document.
          content:
            application/yaml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Error" }
        default: { $ref: "#/components/responses/Error" }

  /:
    get:
      operationId: getPlayground
      summary: Open the playground
      tags: [service]
      responses:
        "200":
          description: A page to play the puzzles on.
          content:
            text/html:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Error" }
        default: { $ref: "#/components/responses/Error" }

components:
  parameters:
    Puzzle:
      name: puzzle
      in: path
      required: true
      schema: { $ref: "#/components/schemas/PuzzleName" }
      example: eight
    Goal:
      name: goal
      in: query
      description: The board to reach instead of the default. Give it here or in the body, not both.
      schema: { $ref: "#/components/schemas/BoardText" }
      example: 12345678x

  responses:
    Answer:
      description: The shortest solution, or why there is none.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Answer" }
          example: { solvable: true, steps: 2, moves: rd, tiles: [5, 6] }
    Invalid:
      description: The request is malformed; `detail` says how.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          example:
            title: Invalid board
            status: 400
            code: invalid_board
            detail: tile 7 is repeated, and tile 8 is missing
    SearchTimeout:
      description: A `fifteen` search ran out of time.
      content:
        application/problem+json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Problem"
              - type: object
                required: [lower_bound]
                properties:
                  lower_bound: { $ref: "#/components/schemas/Steps" }
    Busy:
      description: The server has too much heavy work, or is shutting down. Try again.
      headers:
        Retry-After:
          description: Seconds to wait.
          required: true
          schema: { type: integer, minimum: 0 }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Error:
      description: Any other error. A 405 carries `Allow`.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    PuzzleName:
      type: string
      enum: [magicboard, eight, fifteen]
      description: |
        | name | rows x columns | default goal |
        | --- | --- | --- |
        | `magicboard` | 2 x 4 | `0 1 2 3 / 4 5 6 7` |
        | `eight` | 3 x 3 | `1 2 3 / 4 5 6 / 7 8 0` |
        | `fifteen` | 4 x 4 | `1` to `15`, then `0` |

    BoardText:
      type: string
      description: |
        The tiles in reading order. The blank is `0`, `x`, `X`, `_`, `*` or `.`. White space,
        brackets, quotes and `,;/|` separate tiles, and may be left out when each is one digit.
      examples: [23415x768, 2 3 4 / 1 5 0 / 7 6 8]
    Cell:
      type: [integer, string, "null"]
      description: A tile, or the blank, which may also be `null` or `""`.
    BoardArray:
      type: array
      description: The cells in reading order, or an array of rows.
      items:
        oneOf:
          - $ref: "#/components/schemas/Cell"
          - { type: array, items: { $ref: "#/components/schemas/Cell" } }
    BoardInput:
      oneOf:
        - $ref: "#/components/schemas/BoardText"
        - $ref: "#/components/schemas/BoardArray"
    GoalInput:
      description: The board to reach; `null` is the default goal.
      oneOf:
        - $ref: "#/components/schemas/BoardInput"
        - type: "null"
    Boards:
      type: array
      maxItems: 1000000
      items: { $ref: "#/components/schemas/BoardInput" }

    SolveRequest:
      type: object
      additionalProperties: false
      required: [board]
      properties:
        board: { $ref: "#/components/schemas/BoardInput" }
        goal: { $ref: "#/components/schemas/GoalInput" }
    BatchRequest:
      type: object
      additionalProperties: false
      required: [boards]
      properties:
        boards: { $ref: "#/components/schemas/Boards" }
        goal: { $ref: "#/components/schemas/GoalInput" }
    VerifyRequest:
      type: object
      description: Takes either `moves` or `tiles`.
      additionalProperties: false
      required: [board]
      properties:
        board: { $ref: "#/components/schemas/BoardInput" }
        goal: { $ref: "#/components/schemas/GoalInput" }
        moves:
          type: string
          description: Where the blank goes, as `d`, `l`, `r` and `u` in either case. Spaces are ignored.
        tiles:
          type: array
          description: The tile that slides at each step. In a form, numbers separated by commas.
          maxItems: 100000
          items: { type: integer }

    Board:
      type: array
      description: The tiles in reading order, with 0 for the blank.
      minItems: 8
      maxItems: 16
      uniqueItems: true
      items: { type: integer, minimum: 0, maximum: 15 }
    Steps: { type: integer, minimum: 0, maximum: 80 }
    Solution:
      type: object
      additionalProperties: false
      required: [solvable, steps, moves, tiles]
      properties:
        solvable: { type: boolean, const: true }
        steps: { $ref: "#/components/schemas/Steps" }
        moves:
          type: string
          description: Where the blank goes at each step.
          pattern: ^[dlru]*$
        tiles:
          type: array
          description: The tile that slides at each step. The first is the hint.
          items: { type: integer, minimum: 1, maximum: 15 }
    Unsolvable:
      type: object
      additionalProperties: false
      required: [solvable, reason]
      properties:
        solvable: { type: boolean, const: false }
        reason: { type: string, minLength: 1 }
    Answer:
      oneOf:
        - $ref: "#/components/schemas/Solution"
        - $ref: "#/components/schemas/Unsolvable"
    Failure:
      type: object
      additionalProperties: false
      required: [error]
      properties:
        error: { $ref: "#/components/schemas/Problem" }
    BatchResults:
      type: object
      additionalProperties: false
      required: [results]
      properties:
        results:
          type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/Answer"
              - $ref: "#/components/schemas/Failure"
    Shuffle:
      type: object
      additionalProperties: false
      required: [board, steps, seed]
      properties:
        board: { $ref: "#/components/schemas/Board" }
        steps: { $ref: "#/components/schemas/Steps" }
        seed: { type: string, minLength: 1, description: Gives this board again. }
    Verdict:
      type: object
      additionalProperties: false
      required: [legal, solved, steps, optimal_steps, board]
      properties:
        legal: { type: boolean, description: Whether every move was possible. }
        solved: { type: boolean, description: Whether the moves were legal and ended at the goal. }
        steps: { type: integer, minimum: 0, description: How many moves were made. }
        optimal_steps:
          type: [integer, "null"]
          description: The length of the starting board's shortest solution, if it has one.
          minimum: 0
          maximum: 80
        board:
          $ref: "#/components/schemas/Board"
          description: The position after the last possible move.
        illegal_at:
          type: integer
          description: The index, from 0, of the impossible move. Absent when `legal` is true.
          minimum: 0
    Puzzle:
      type: object
      additionalProperties: false
      required: [name, rows, columns, goal, max_steps, max_random_steps]
      properties:
        name: { $ref: "#/components/schemas/PuzzleName" }
        rows: { type: integer, minimum: 2 }
        columns: { type: integer, minimum: 2 }
        goal: { $ref: "#/components/schemas/Board" }
        max_steps:
          $ref: "#/components/schemas/Steps"
          description: How far the hardest board is from the default goal.
        max_random_steps:
          $ref: "#/components/schemas/Steps"
          description: The most `steps` that `random` takes with the default goal.
        boards_by_steps:
          type: array
          description: Entry n counts the boards n moves from the default goal. Absent for `fifteen`.
          items: { type: integer, minimum: 1 }
    Problem:
      type: object
      description: An RFC 9457 problem. Programs branch on `code`; `detail` is for people.
      additionalProperties: false
      required: [title, status, detail, code]
      properties:
        title: { type: string, minLength: 1 }
        status: { type: integer, enum: [400, 404, 405, 408, 413, 414, 415, 422, 431, 500, 503] }
        detail: { type: string, minLength: 1 }
        code:
          type: string
          enum:
            - invalid_board
            - invalid_goal
            - invalid_moves
            - invalid_request
            - not_found
            - method_not_allowed
            - request_timeout
            - too_large
            - unsupported_media_type
            - search_timeout
            - busy
            - internal
        line:
          type: integer
          description: The bad line of a board file, from 1.
          minimum: 1
        max_steps:
          $ref: "#/components/schemas/Steps"
          description: The most `steps` that `random` takes with this goal.
        lower_bound:
          $ref: "#/components/schemas/Steps"
          description: With `search_timeout`, the search proved that no solution is shorter.
