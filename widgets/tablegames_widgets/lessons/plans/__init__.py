"""A lesson as data, and its file."""

from .files import read_plan as read_plan
from .files import write_plan as write_plan
from .mistakes import Mistake as Mistake
from .mistakes import Mistakes as Mistakes
from .own import all_plans as all_plans
from .own import plan_named as plan_named
from .plan import LessonPlan as LessonPlan
from .reading import check_plan as check_plan
from .reading import read_step as read_step
from .shipped import shipped as shipped
