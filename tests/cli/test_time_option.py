def test_a_time_for_a_cave_without_hours_is_refused(cli):
    result = cli("play", "saltmarrow", "--time", "1977-03-01T10:00")
    assert (result.status, result.out, "has no [hours]" in result.err) == (2, "", True)
    assert cli("play", "saltmarrow", "--time", "none").status == 0
