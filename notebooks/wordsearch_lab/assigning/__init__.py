"""Setting an assignment: what students receive, and the autograders that the instructor keeps."""
