# The invented university's degree programs.
key: computer-science
title: Computer Science, BS
kind: major
description: Programming, systems and theory, ending in a team project for a real client.
total_credits: 120
requirements:
  - name: Foundations
    all: [CS 110, CS 120, CS 210, CS 220]
    min_grade: C
  - name: Discrete mathematics
    one_of: [CS 160, MATH 210]
  - name: Core
    all: [CS 270, CS 310, CS 320, CS 330]
  - name: Mathematics
    all: [MATH 121, MATH 122, MATH 240, STAT 250]
  - name: Electives
    choose: 3
    from: {subject: CS, level: 300+, except: [CS 490, CS 499]}
  - name: Advanced electives
    credits: 9
    from: {subject: CS, level: 400+, except: [CS 490, CS 499]}
  - name: Capstone
    all: [CS 490]
---
key: mathematics
title: Mathematics, BS
kind: major
description: Calculus and proof, then analysis, algebra and a choice of applications.
total_credits: 120
requirements:
  - name: Calculus
    all: [MATH 121, MATH 122, MATH 221]
  - name: Core
    all: [MATH 210, MATH 240, MATH 310, MATH 320]
  - name: Computing
    one_of: [CS 110, STAT 130]
  - name: Electives
    credits: 12
    from: {subject: MATH, level: 300+, except: [MATH 490]}
  - name: Capstone
    all: [MATH 490]
---
key: psychology
title: Psychology, BA
kind: major
description: The science of mind and behaviour, with training in running studies.
total_credits: 120
requirements:
  - name: Foundations
    all: [PSYC 100, PSYC 200]
  - name: Statistics
    one_of: [STAT 100, STAT 210, STAT 250]
  - name: Breadth
    choose: 3
    from: [PSYC 210, PSYC 220, PSYC 230, PSYC 240, PSYC 250]
  - name: Depth
    credits: 9
    from: {subject: PSYC, level: 300+, except: [PSYC 490]}
  - name: Capstone
    all: [PSYC 490]
  - name: Research participation
    check: Take part in six hours of the department's studies.
---
key: economics
title: Economics, BA
kind: major
description: Markets, policy and the analysis of economic data.
total_credits: 120
requirements:
  - name: Principles
    all: [ECON 101, ECON 102]
  - name: Calculus
    one_of: [MATH 118, MATH 121]
  - name: Statistics
    one_of: [ECON 230, STAT 250]
  - name: Core
    all: [ECON 210, ECON 220, ECON 330]
  - name: Electives
    choose: 4
    from: {subject: ECON, level: 300+, except: [ECON 490]}
  - name: Capstone
    all: [ECON 490]
---
key: dance-minor
title: Dance minor
kind: minor
description: Technique and context, for students of any major.
max_shared_courses: 1
requirements:
  - name: Context
    one_of: [DANC 100, DANC 250, DANC 330]
  - name: Technique
    credits: 7
    from: {subject: DANC, except: [DANC 100, DANC 250, DANC 310, DANC 330]}
  - name: Making dances
    all: [DANC 310]
---
key: general-education
title: General education
kind: general
description: What every undergraduate takes, whatever their major.
requirements:
  - name: First-year writing
    all: [ENGL 101]
  - name: Further writing
    choose: 2
    from: {attribute: Writing, level: 200+}
  - name: Quantitative reasoning
    choose: 1
    from: {attribute: Quantitative Reasoning}
  - name: Natural science
    choose: 2
    from: {attribute: Natural Science}
  - name: Social science
    choose: 2
    from: {attribute: Social Science}
  - name: Humanities
    choose: 2
    from: {attribute: Humanities}
  - name: Arts
    credits: 3
    from: {attribute: Arts}
