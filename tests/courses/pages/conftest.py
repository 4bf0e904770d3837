import pytest


@pytest.fixture
def botany(load_courses):
    """BOT 200 is also BIO 200, needs BOT 100, and has three terms of grades, one suppressed."""
    load_courses(
        "courses",
        "code,title,description,credits,prerequisites",
        "BOT 100,Mosses,Small green plants.,3,",
        "BOT 200,Ferns <b>,Fronds and spores. Same as BIO 200.,4,BOT 100",
        "BIO 200,Ferns <b>,Same as BOT 200. See BOT 200.,4,",
        "BOT 300,Trees <i>,Bark and wood.,3,BIO 200",
        term="Fall 2024",
    )
    load_courses(
        "grades",
        "code,term,section_id,instructor,A,B,F",
        "BOT 200,Fall 2024,1,Ash,12,6,2",
        "BOT 200,Fall 2024,2,Birch,3,7,0",
        "BOT 200,Spring 2024,1,Ash,5,5,0",
        "BOT 200,Fall 2023,1,Ash,N/A,N/A,N/A",
        "BOT 100,Fall 2024,1,Ash,18,2,0",
    )
    load_courses(
        "sections",
        "code,term,section_id,section,type,seats,days,start_time,end_time,instructor",
        "BOT 200,Fall 2024,1,L1,Lecture,80,MW,09:00,09:50,Ash",
        "BOT 200,Fall 2024,2,T1,Field trip,12,,ARRANGED,,Birch",
        "BOT 200,Spring 2024,1,OLD,Lecture,60,F,13:00,13:50,Ash",
    )
